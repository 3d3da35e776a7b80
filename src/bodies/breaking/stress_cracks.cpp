#include "bodies/breaking/stress_cracks.hpp"

#include <algorithm>

#include "bodies/editing/making.hpp"
#include "bodies/grid/rasterizing.hpp"
#include "bodies/tuning.hpp"

namespace scree {

namespace {

/// The worst overload, and those that are at least `share` as bad and are far from any worse one. The others
/// are left for the next solve, since a crack takes the load off what is near it.
std::vector<Overload> worst_overloads(std::vector<Overload> overloads, float share) {
    using namespace tuning::cracking;
    std::ranges::stable_sort(overloads, std::greater(), &Overload::utilization);
    std::vector<Overload> chosen;
    for (const Overload& each : overloads) {
        if (each.utilization < share * overloads.front().utilization || chosen.size() == most_cracks) break;
        if (std::ranges::none_of(chosen, [&](const Overload& other) {
                return length(to_vec(other.cell - each.cell)) < least_spacing;
            }))
            chosen.push_back(each);
    }
    return chosen;
}

/// A straight row of cells that crumble.
struct Crack {
    Point first;
    Point along;
    int count = 0;

    Point cell(int index) const { return first + along * index; }
};

/// The row beside an overloaded section, on the side where the member is thinner. In a thick solid the crack
/// starts at the overloaded cell, and later solves drive it on.
Crack crack_at(const Overload& overload, auto is_breakable) {
    using namespace tuning::cracking;
    const Point along = overload.is_horizontal ? Point{1, 0} : below;
    const auto row_through = [&](Point start, int reach) {
        Crack row{start, along, is_breakable(start) ? 1 : 0};
        for (; row.count > 0 && row.count <= reach && is_breakable(row.first - along); ++row.count)
            row.first = row.first - along;
        for (int step = 0; row.count > 0 && step < reach && is_breakable(row.cell(row.count)); ++step)
            ++row.count;
        return row;
    };
    const Point low = overload.cell;
    const Point high = low + Point{along.y, along.x};
    const Crack low_row = row_through(low, thickest_snap);
    const Crack high_row = row_through(high, thickest_snap);
    const bool takes_low = high_row.count == 0 || (low_row.count > 0 && low_row.count <= high_row.count);
    const Crack& thinner = takes_low ? low_row : high_row;
    return thinner.count <= thickest_snap ? thinner : row_through(takes_low ? low : high, crack_growth);
}

/// The velocity with which a crumb leaves a crack by the end that faces `outward`.
Vec2 crumb_velocity(Vec2 outward, Random& random) {
    using namespace tuning::cracking;
    const float speed = random.between(0.2F, 1) * crumb_speed;
    return outward * speed + Vec2{0, -random.between(0, 0.5F) * crumb_speed};
}

void report_crack(BodyAccess& world, MaterialId material, Point cell, int count) {
    world.events.push_back({Event::Kind::Break, material, cell, count * tuning::cracking::loudness,
                            tuning::cracking::crumb_speed});
}

/// The crumbs start from the crack's open ends. Inside it they would land at once, and fill it again.
void crumble_terrain(BodyAccess& world, const Crack& crack) {
    const auto is_open = [&](Point cell) {
        return world.grid.bounds().contains(cell) &&
               !world.materials->bands().is_fixed(world.grid.material(cell));
    };
    Random random = world.clock.random().at(crack.first, Purpose::Crack);
    report_crack(world, world.grid.material(crack.first), crack.cell(crack.count / 2), crack.count);
    for (int index = 0; index < crack.count; ++index) {
        const bool goes_back =
            is_open(crack.cell(-1)) && (2 * index < crack.count || !is_open(crack.cell(crack.count)));
        const Point mouth = crack.cell(goes_back ? -1 : crack.count);
        const Point cell = crack.cell(index);
        launch(world.particles, {world.grid.get(cell), center_of(is_open(mouth) ? mouth : cell),
                                 crumb_velocity(to_vec(crack.along) * (goes_back ? -1.0F : 1.0F), random)});
        world.grid.set(cell, {});
        world.rigid.cuts.push_back(cell);
    }
}

}  // namespace

void crack_terrain(BodyAccess& world, std::vector<Overload> overloads) {
    const auto is_breakable = [&](Point cell) {
        return world.grid.bounds().contains(cell) && world.matter.is_terrain(cell) &&
               !(*world.materials)[world.grid.material(cell)].indestructible;
    };
    StructureState& structures = world.rigid.structures;
    for (const Overload& each : overloads) structures.mark_due(world.grid.bounds().clamp(each.cell));
    for (const Overload& each : worst_overloads(std::move(overloads), tuning::cracking::share_in_terrain)) {
        const Crack crack = crack_at(each, is_breakable);
        if (crack.count == 0 || std::cmp_greater(crack.count, space_in(world.particles))) continue;
        crumble_terrain(world, crack);
        structures.urgent = chunk_of(crack.first);
    }
}

void crack_body(BodyAccess& world, int id, std::vector<Overload> overloads) {
    Body& body = *world.rigid.find_body(id);
    lift(world.matter, body);
    Bitmap left = body.shape();
    const auto is_breakable = [&](Point local) {
        return left.at(local) != 0 && !(*world.materials)[body.atoms[local].material].indestructible;
    };
    Random random = world.clock.random().at(body.placement.origin, Purpose::Crack);
    std::vector<Fragment> crumbs;
    for (const Overload& each : worst_overloads(std::move(overloads), tuning::cracking::share_in_body)) {
        const Crack crack = crack_at(each, is_breakable);
        if (crack.count == 0) continue;
        report_crack(world, body.atoms[crack.first].material, body.cells[crack.first], crack.count);
        const Vec2 along = rotated(to_vec(crack.along), body.motion.angle);
        for (int index = 0; index < crack.count; ++index) {
            left[crack.cell(index)] = 0;
            crumbs.push_back({{crack.cell(index)},
                              crumb_velocity(along * (2 * index < crack.count ? -1.0F : 1.0F), random)});
        }
    }
    body.stress.is_harmed = true;
    remake_body(world, id, crumbs);
}

}  // namespace scree
