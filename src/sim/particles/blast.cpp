#include "sim/particles/blast.hpp"

#include <algorithm>
#include <map>

#include "scree/base/cell_walk.hpp"
#include "scree/world/materials/stains.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::blasts;

/// Merges the blasts in each square of the grid into one, whose strength is their sum.
std::vector<Blast> merged(const std::vector<Blast>& blasts) {
    struct Sum {
        std::int64_t x = 0, y = 0, strength = 0;
    };
    std::map<std::pair<int, int>, Sum> squares;
    for (const Blast& blast : blasts) {
        Sum& sum = squares[{blast.center.y >> merge_bits, blast.center.x >> merge_bits}];
        sum.x += std::int64_t{blast.center.x} * blast.strength;
        sum.y += std::int64_t{blast.center.y} * blast.strength;
        sum.strength += blast.strength;
    }
    // A merged blast goes off at the member that is nearest to the centroid, because the centroid itself might
    // be on the other side of a wall.
    std::map<std::pair<int, int>, std::pair<std::int64_t, Blast>> nearest;
    for (const Blast& blast : blasts) {
        const std::pair square{blast.center.y >> merge_bits, blast.center.x >> merge_bits};
        const Sum& sum = squares[square];
        const std::int64_t distance =
            std::abs(blast.center.x * sum.strength - sum.x) + std::abs(blast.center.y * sum.strength - sum.y);
        const std::pair candidate{
            distance, Blast{blast.center, static_cast<int>(std::min<std::int64_t>(sum.strength, INT32_MAX))}};
        const auto [entry, added] = nearest.try_emplace(square, candidate);
        if (distance < entry->second.first) entry->second = candidate;
    }
    std::vector<Blast> result;
    result.reserve(nearest.size());
    for (const auto& [square, entry] : nearest) result.push_back(entry.second);
    return result;
}

/// One blast. It casts rays in all directions, each of which loses power with distance and with the hardness of
/// what it breaks.
class Explosion {
public:
    Explosion(FlightAccess& world, const Blast& blast)
        : world_(world),
          materials_(*world.materials),
          random_(world.clock.random().at(blast.center, Purpose::Blast)),
          center_(blast.center),
          power_(std::min(longest_reach, std::sqrt(static_cast<float>(blast.strength)))) {}

    void go_off() {
        // Every ray is cast before anything breaks, so that none finds the way cleared by another.
        const int half = static_cast<int>(power_) + 1;
        for (int along = -half; along < half; ++along)
            for (const Point target : {Point{along, -half}, {half, along}, {-along, half}, {-half, -along}})
                cast(to_vec(target) * (1 / length(to_vec(target))));
        if (const float openness = length(way_out_); openness > power_)
            way_out_ = way_out_ * (1 / openness);
        else
            way_out_ = {};
        for (const Hit& hit : hits_) note_footing(hit.cell);
        for (const Hit& hit : hits_) strike(hit);
        for (const Hit& hit : panes_) strike(hit);
        for (const Hit& hit : hits_) fill_with_flame(hit);
        for (const Hit& hit : ends_) scorch(hit);
        if (world_.grid.bounds().contains(center_))
            world_.gas_sources.push_back({center_, gas_of_power * power_ * power_});
        world_.events.push_back(
            {.kind = Event::Kind::Blast, .material = dust_, .cell = center_, .amount = half});
    }

private:
    struct Hit {
        Point cell;
        Vec2 direction;
        float power;
    };

    void cast(Vec2 direction) {
        CellWalk walk(center_of(center_), direction * power_);
        const float cell_length = 1 / (std::abs(direction.x) + std::abs(direction.y));
        bool has_pushed = false;
        float power = power_ * ray_share.pick(random_);
        while (power > 0 && walk.step() && world_.grid.bounds().contains(walk.cell())) {
            const Material& material = materials_[world_.grid.material(walk.cell())];
            if (!has_pushed && world_.grid.is_owned(walk.cell())) {
                has_pushed = true;
                // Rays are denser near the center, so each impulse is weighted by the spacing between rays.
                const float spacing = (length(to_vec(walk.cell() - center_)) + 1) / power_;
                world_.impulses.push_back({walk.cell(), direction * (power * spacing * push_of_power)});
            }
            if (material.indestructible) return;
            hits_.push_back({walk.cell(), direction, power});
            const auto hardness = static_cast<float>(material.hardness);
            if (hardness > power) return ends_.push_back(hits_.back());
            power -= (1 + hardness * cost_of_hardness) * cell_length;
            way_out_ = way_out_ + direction * cell_length;
        }
        if (power > 0) return;
        ends_.push_back({walk.cell(), direction, 0});
        if (power_ >= weakest_shock) carry_shock(walk.cell(), direction);
    }

    /// Follows the shock wave on through the air from where a ray is spent. It breaks only a pane: a thin sheet
    /// of something brittle, with air behind it.
    void carry_shock(Point start, Vec2 direction) {
        const Bands& bands = materials_.bands();
        CellWalk walk(center_of(start), direction * (length(to_vec(start - center_)) * (shock_reach - 1)));
        while (bands.is_airy(world_.grid.material(walk.cell())))
            if (!walk.step() || !world_.grid.bounds().contains(walk.cell())) return;
        // The rays have fanned out by here, so each also tries the cells beside its own.
        const Point across = std::abs(direction.x) > std::abs(direction.y) ? Point{direction.x > 0 ? 1 : -1, 0}
                                                                           : Point{0, direction.y > 0 ? 1 : -1};
        for (int side = -1; side <= 1; ++side)
            break_pane(walk.cell() + Point{across.y, across.x} * side, across, direction);
    }

    void break_pane(Point first, Point across, Vec2 direction) {
        const auto is_brittle = [&](Point cell) {
            const Material& material = materials_[world_.grid.material(cell)];
            return material.is_solid() && !material.indestructible && material.breaking_speed > 0 &&
                   material.breaking_speed <= shock_speed;
        };
        int thickness = 0;
        while (thickness <= thickest_pane && is_brittle(first + across * thickness)) ++thickness;
        if (thickness > thickest_pane ||
            !materials_.bands().is_airy(world_.grid.material(first + across * thickness)))
            return;
        for (int depth = 0; depth < thickness; ++depth)
            panes_.push_back({first + across * depth, direction, shock_power});
    }

    /// Blackens the solid at which a ray has ended, less and less with depth.
    void scorch(const Hit& hit) {
        CellWalk walk(center_of(hit.cell), hit.direction * scorch_depth);
        for (float share = scorch_share.pick(random_); world_.grid.bounds().contains(walk.cell());
             share *= scorch_fading) {
            const Atom atom = world_.grid.get(walk.cell());
            const Material& material = materials_[atom.material];
            if (material.indestructible) return;
            if (const Atom marked = blackened(atom, material, share); marked != atom)
                world_.grid.set(walk.cell(), marked);
            if (!walk.step()) return;
        }
    }

    /// Records a cell of the bed of grains under some terrain, before the blast removes it. Afterward nothing
    /// else would distinguish that terrain, which should fall, from terrain that was painted in mid-air.
    void note_footing(Point cell) {
        if (!world_.matter.is_terrain(cell + above) || !world_.matter.stands_on_grains(cell + above)) return;
        world_.cuts.push_back(cell);
        world_.footings.push_back(cell);
    }

    void strike(const Hit& hit) {
        Atom atom = world_.grid.get(hit.cell);
        const Material& material = materials_[atom.material];
        if (material.burning.explosion > 0) return light(hit.cell, atom);
        if (materials_.bands().is_airy(atom.material)) {
            if (materials_.bands().fuels.contains(atom.material)) light(hit.cell, atom);
            return;
        }
        if (static_cast<float>(material.hardness) > hit.power) return;

        if (material.is_solid() && !world_.grid.is_owned(hit.cell)) world_.cuts.push_back(hit.cell);
        if (material.is_solid() || (dust_ == empty_id && material.behavior == Behavior::Powder))
            dust_ = atom.material;
        atom = shattered(atom, materials_, random_);
        if (materials_.bands().fuels.contains(atom.material) && random_.one_in(debris_per_burning_piece))
            atom.enter(Mode::Burning);
        if (atom.material == empty_id || !has_space(world_.particles)) return world_.grid.set(hit.cell, atom);
        // Debris that flew straight outward would only hit the crater's wall, so it leans to the open side.
        const float speed =
            std::min(fastest_debris, debris_speed * std::sqrt(hit.power + least_throwing_power)) *
            debris_share.pick(random_);
        const Vec2 direction = hit.direction * debris_follows_ray + way_out_ +
                               Vec2{random_.between(-debris_scatter, debris_scatter), -debris_scatter};
        launch(world_.particles, {atom, center_of(hit.cell), direction * speed});
        world_.grid.set(hit.cell, {});
    }

    void light(Point cell, Atom atom) {
        atom.enter(Mode::Burning);
        world_.grid.set(cell, atom);
    }

    /// Fills the heart of the blast with flame.
    void fill_with_flame(const Hit& hit) {
        if (world_.grid.material(hit.cell) != empty_id || flame_share.pick(random_) > hit.power / power_)
            return;
        world_.grid.set(hit.cell, materials_.make(materials_.usual_flame(), random_));
    }

    FlightAccess& world_;
    const MaterialTable& materials_;
    Random random_;
    Point center_;
    /// The blast's power, which is both its radius in open air, in cells, and the greatest hardness that it
    /// breaks.
    float power_;
    /// The unit vector toward the open side of the crater, or zero if no side is clearly more open.
    Vec2 way_out_;
    std::vector<Hit> hits_;
    std::vector<Hit> ends_;       ///< Where each ray was stopped or spent.
    std::vector<Hit> panes_;      ///< The cells that only the shock wave reaches.
    MaterialId dust_ = empty_id;  ///< A solid that the blast has broken, or else a powder.
};

}  // namespace

void explode(FlightAccess& world) {
    if (world.blasts.empty()) return;
    world.blasts = merged(world.blasts);
    const auto due = std::span(world.blasts).first(std::min(world.blasts.size(), most_per_tick));
    for (const Blast& blast : due) Explosion(world, blast).go_off();
    world.blasts.erase(world.blasts.begin(), world.blasts.begin() + std::ssize(due));
}

}  // namespace scree
