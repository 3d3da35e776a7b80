#include "app/tools/brush.hpp"

#include <algorithm>

#include "scree/files/settings.hpp"

namespace scree {

namespace {

constexpr double spray_share = 0.06;
/// The share of the free cells under the brush that a stream fills in each tick.
constexpr double stream_share = 0.3;

bool is_living(const Material& material) {
    return material.is_creature() || material.behavior == Behavior::Grower;
}
bool is_building_material(const Material& material) {
    return material.is_solid() && !is_living(material);
}

bool is_wire(const Material& material) {
    return material.is_solid() && material.conducts && !material.is_circuitry();
}

}  // namespace

void Brush::resize(int notches) {
    radius = std::clamp(radius + notches * (1 + radius / 8), 0, Settings::largest_radius);
}

void Brush::cycle_material(const Catalogue& materials, int step) {
    const auto all = materials.materials();
    if (all.empty()) return;
    const auto place = std::ranges::find(all, material, &Material::name) - all.begin();
    material = all[(place + step + std::ssize(all)) % std::ssize(all)].name;
}

Draw Brush::fill(const Shape& shape, const Catalogue& materials) const {
    const Material& chosen = materials.require(material, {});
    Draw draw{.patches = {{material, shape}}, .color = paint()};
    if (coverage == Coverage::Usual && !is_building_material(chosen)) draw.over = Over::Fluids;
    if (coverage == Coverage::Usual && is_wire(chosen)) draw.over = Over::AllButCircuitry;
    if (is_one_of(coverage, {Coverage::Empty, Coverage::OneMaterial})) draw.over = Over::OneMaterial;
    if (coverage == Coverage::OneMaterial) draw.replaces = replaces;
    return draw;
}

Draw Brush::stroke(Point from, Point to, const Catalogue& materials) const {
    Draw draw = fill(line(from, to), materials);
    if (tip == Tip::Spray) draw.fill = spray_share;
    // Creatures come a few at a time, and not as a solid lump.
    if (is_living(materials.require(material, {}))) draw.fill = 1.0 / (1 + radius * radius);
    return draw;
}

bool Brush::streams(const Catalogue& materials) const {
    return materials.require(material, {}).is_loose() && coverage == Coverage::Usual && tip != Tip::Spray;
}

std::optional<Draw> Brush::pour(std::span<const Point> path, const Catalogue& materials) const {
    if (is_building_material(materials.require(material, {})) && tip != Tip::Spray) return std::nullopt;
    Draw draw = stroke(path[0], path[1], materials);
    for (std::size_t next = 2; next < path.size(); ++next)
        draw.patches.push_back({material, line(path[next - 1], path[next])});
    // A quick stroke passes each cell only once, so it is filled more densely, up to a solid line. A brush of a
    // single cell is always full, or its stream would have gaps.
    const double haste = length(to_vec(path.back() - path.front())) / (4.0 * radius + 1);
    draw.fill *= !streams(materials) ? 0.25 : radius == 0 ? 1 : std::min(1.0, stream_share + haste);
    return draw;
}

}  // namespace scree
