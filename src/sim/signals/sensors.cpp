#include "sim/signals/sensors.hpp"

#include <algorithm>

namespace scree::signals {
namespace {

bool is_touched(const World& world, const Body* own, Point cell) {
    const auto has_other_body = [&](Point at) {
        return world.grid.is_owned(at) && (own == nullptr || !own->covers(at));
    };
    return std::ranges::any_of(four_neighbors, [&](Point way) {
        const MaterialId id = world.grid.material(cell + way);
        // Rounding may show a body a cell away from what it rests on.
        if (world.materials->bands().is_airy(id)) return has_other_body(cell + way * 2);
        return (*world.materials)[id].is_movable() || has_other_body(cell + way) || world.is_rubble(cell + way);
    });
}

bool is_pressed(const World& world, Pressures& pressures, Point cell, double kilopascals) {
    return std::ranges::any_of(four_neighbors, [&](Point way) {
        return world.grid.bounds().contains(cell + way) &&
               !world.materials->bands().is_fixed(world.grid.material(cell + way)) &&
               pressures.at(cell + way) * kilopascals_per_unit > kilopascals;
    });
}

}  // namespace

bool senses(const World& world, const Part& part, Pressures& pressures) {
    const auto any_cell = [&](auto test) { return std::ranges::any_of(part.cells(world), test); };
    const double threshold = part.material->threshold;
    switch (part.behavior()) {
        case Behavior::TouchSensor:
            return any_cell(
                [&, own = world.find_body(part.body())](Point cell) { return is_touched(world, own, cell); });
        case Behavior::HeatSensor:
            return any_cell([&](Point cell) { return to_celsius(world.grid.get(cell).heat) > threshold; });
        case Behavior::PressureSensor:
            return any_cell([&](Point cell) { return is_pressed(world, pressures, cell, threshold); });
        default: return false;
    }
}

}  // namespace scree::signals
