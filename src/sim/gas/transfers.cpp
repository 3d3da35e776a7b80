#include "sim/gas/transfers.hpp"

namespace scree::gas {

AirId Transfers::air_at(Point cell) {
    Tile& tile = tiles_.at(chunk_of(cell));
    const Point local = within_chunk(cell);
    finder_.explore(Span{&tile, local.y, bit(local.x)});
    return tile.air_at(local);
}

float Transfers::gas_in_cell(Point cell) const {
    const Chamber* chamber = world_.air.chamber_at(cell);
    return chamber == nullptr ? 1
                              : static_cast<float>(chamber->gas.total()) /
                                    static_cast<float>(gas_in_a_cell * std::max(chamber->volume, 1));
}

void Transfers::add(Point cell, float gas, bool is_vapor) {
    if (air_at(cell) != sky) world_.gas_sources.push_back({.cell = cell, .gas = gas, .is_vapor = is_vapor});
}

bool Transfers::move_air(Point from, Point to) {
    if (!world_.materials->bands().is_airy(world_.grid.material(to)) || air_at(from) == air_at(to))
        return false;
    const float gas = gas_in_cell(from);
    if (gas < thinnest_pumped_air) return false;
    add(from, -gas, false);
    add(to, gas, false);
    return true;
}

void Transfers::move_with_atom(Point from, Point to, const Material& gas) {
    if (air_at(from) == air_at(to)) return;
    // Vapor is not subtracted here, because a chamber removes the vapor of lost atoms by itself.
    if (!gas.is_vapor()) add(from, -gas_in_cell(from), false);
    add(to, gas_in_cell(from), gas.is_vapor());
}

}  // namespace scree::gas
