#include "sim/particles/optics.hpp"

#include "scree/base/cell_walk.hpp"
#include "scree/base/flood_fill.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::rays;

bool are_one_medium(const Material& first, const Material& second) {
    return first.refraction == second.refraction && first.reflects == second.reflects &&
           (first.shading() < 1) == (second.shading() < 1);
}

/// Sums the offsets from a point on a surface to the nearby cells in front of it, which gives the direction of
/// the normal. The cells are found by flood fill, so that those behind a thin mirror do not count.
Vec2 way_to_open_side(const FlightAccess& world, Point from, Vec2 surface) {
    const auto medium_at = [&](Point cell) -> const Material& {
        return (*world.materials)[world.grid.material(cell)];
    };
    constexpr auto radius = static_cast<float>(slope_radius);
    const Rect box = Rect::sized(from, {1, 1}).grown(slope_radius + 1);
    Bitmap seen(box.size());
    Vec2 sum;
    const auto claim = [&](Point cell) {
        const Vec2 way = center_of(cell) - surface;
        if (dot(way, way) > radius * radius || std::exchange(seen[cell - box.corner()], 1) != 0 ||
            !are_one_medium(medium_at(cell), medium_at(from)))
            return false;
        sum = sum + way;
        return true;
    };
    if (claim(from)) flood_fill(from, four_neighbors, claim);
    return sum;
}

}  // namespace

bool finds_light(const Matter& matter, Point cell, Random random) {
    const float lean = random.one_in(2) ? 0 : random.between(-1, 1);
    for (CellWalk walk(center_of(cell), Vec2{lean, -1} * tuning::life::farthest_shade); walk.step();) {
        if (!matter.grid.bounds().contains(walk.cell())) return true;
        const MaterialId id = matter.grid.material(walk.cell());
        if (id == empty_id) continue;
        const Material& material = (*matter.materials)[id];
        if (material.glow > 0.5 || (material.lamp && matter.grid.get(walk.cell()).mode() == Mode::Live))
            return true;
        if (random.sample(Chance(material.shading()))) return false;
    }
    return true;
}

Vec2 surface_normal(const FlightAccess& world, Point from, Point next) {
    const Vec2 face = to_vec(from - next);
    const Vec2 way = way_to_open_side(world, from, center_of(next) + face * 0.5F);
    if (dot(way, face) <= 0) return face;
    const Vec2 normal = way * (1 / length(way));
    for (const Point offset : eight_neighbors)
        if (const Vec2 plain = to_vec(offset) * (1 / length(to_vec(offset))); dot(plain, normal) > true_slope)
            return plain;
    return normal;
}

Vec2 reflected(Vec2 velocity, Vec2 normal) {
    return velocity - normal * (2 * dot(velocity, normal));
}

std::optional<Vec2> refracted(Vec2 velocity, Vec2 normal, float ratio) {
    const Vec2 along = (velocity - normal * dot(velocity, normal)) * ratio;
    const float inward_squared = dot(velocity, velocity) - dot(along, along);
    if (inward_squared <= 0) return std::nullopt;
    return along - normal * std::sqrt(inward_squared);
}

float index_for(Color light, const Material& medium) {
    // Blueness runs from 0 for red light to 1 for blue.
    const float blueness = static_cast<float>(2 * light.blue + light.green) /
                           static_cast<float>(2 * (light.red + light.green + light.blue) + 1);
    return static_cast<float>(medium.refraction + medium.dispersion * (blueness - 0.5F));
}

bool is_white(Color light) {
    constexpr int dimmest = 200;
    return std::min({light.red, light.green, light.blue}) >= dimmest;
}

Color spectral_color(Random& random) {
    constexpr auto spectrum = std::to_array<Color>(
        {{255, 0, 0}, {255, 110, 0}, {230, 255, 0}, {0, 255, 0}, {0, 255, 190}, {0, 130, 255}, {20, 20, 255}});
    return spectrum[random.pick(spectrum.size())];
}

}  // namespace scree
