#include "sim/signals/sensors.hpp"

#include <algorithm>

namespace scree::signals {
namespace {

bool is_touched(const Matter& matter, const Body* own, Point cell) {
    const auto has_other_body = [&](Point at) {
        return matter.grid.is_owned(at) && (own == nullptr || !own->covers(at));
    };
    return std::ranges::any_of(four_neighbors, [&](Point way) {
        const MaterialId id = matter.grid.material(cell + way);
        // Rasterizing may leave a gap of one cell between a body and what it rests on.
        if (matter.materials->bands().is_airy(id)) return has_other_body(cell + way * 2);
        return (*matter.materials)[id].is_movable() || has_other_body(cell + way) ||
               matter.is_rubble(cell + way);
    });
}

bool is_pressed(const Matter& matter, Pressures& pressures, Point cell, double kilopascals) {
    return std::ranges::any_of(four_neighbors, [&](Point way) {
        return matter.grid.bounds().contains(cell + way) &&
               !matter.materials->bands().is_fixed(matter.grid.material(cell + way)) &&
               pressures.at(cell + way) * kilopascals_per_unit > kilopascals;
    });
}

}  // namespace

bool senses(const SignalAccess& world, const Part& part, Pressures& pressures) {
    const auto any_cell = [&](auto test) { return std::ranges::any_of(part.cells(world), test); };
    const double threshold = part.material->threshold;
    switch (part.behavior()) {
        case Behavior::TouchSensor:
            return any_cell([&, own = find_by_id(world.bodies, part.body())](Point cell) {
                return is_touched(world.matter, own, cell);
            });
        case Behavior::HeatSensor:
            return any_cell([&](Point cell) { return to_celsius(world.grid.get(cell).heat) > threshold; });
        case Behavior::PressureSensor:
            return any_cell([&](Point cell) { return is_pressed(world.matter, pressures, cell, threshold); });
        default: return false;
    }
}

}  // namespace scree::signals
