#include "bodies/grid/buoyancy.hpp"

#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// Returns 1 - (density of the gas in a cell) / (density of the open air). It is positive for warm air and
/// light gases.
float lightness_at(const BodyAccess& world, Point cell) {
    const MaterialId id = world.grid.material(cell);
    if (!world.materials->bands().is_airy(id)) return 0;
    if (world.materials->bands().is_gas(id))
        return std::max(-tuning::sails::heaviest_gas,
                        static_cast<float>(1 - (*world.materials)[id].density / true_air_density));
    const AirCell* air_cell = world.air.air_cell_at(cell);
    const float kelvins = to_kelvins(world.air.weather.celsius);
    return air_cell != nullptr ? air_cell->warmth / std::max(kelvins + air_cell->warmth, kelvins / 2) : 0;
}

}  // namespace

Twist buoyancy_in_air(const BodyAccess& world, const Body& body) {
    if (!body.is_balloon) return {};
    Twist load;
    const float middle = body.center_in_world().x;
    body.footprint.clipped_to(world.grid.bounds()).for_each([&](Point cell) {
        if (body.slot_at(cell) != Slot::Pocket) return;
        const float lift = density_of_air * gravity * lightness_at(world, cell);
        load.linear.y -= lift;
        load.angular -= lift * (center_of(cell).x - middle);
    });
    return load;
}

}  // namespace scree
