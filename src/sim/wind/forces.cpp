#include "sim/wind/lattice.hpp"
#include "sim/wind/tuning.hpp"

namespace scree::wind {

namespace {

constexpr auto step_ticks = static_cast<float>(ticks_per_step);

/// Accumulates an inflow of air with this velocity and warmth into a MAC cell. `flux` is in cells of volume per
/// tick.
void bring(MacCell& mac, float flux, Vec2 velocity, float warmth) {
    assert(flux >= 0 && mac.volume > 0);
    const float share = flux * step_ticks / mac.volume;
    mac.inflow += share;
    mac.brought_velocity = mac.brought_velocity + velocity * share;
    mac.brought_warmth += warmth * share;
}

Vec2 weather_at(const WindAccess& world, const MacCell& mac) {
    return mac.sees_sky ? world.air.weather.wind : Vec2{};
}

/// Advects velocity and warmth by the first-order upwind scheme. Air passes only through faces, so nothing is
/// carried through a wall.
void advect(const WindAccess& world, Lattice& lattice) {
    for (Face& face : lattice.faces) {
        MacCell& first = lattice.macs[face.first];
        if (face.second == outside) {
            face.speed = first.speed_at(face.side);
            const float inward = -sign_of(face.side) * face.speed;
            if (inward > 0) bring(first, inward * face.aperture, weather_at(world, first), 0);
            continue;
        }
        MacCell& second = lattice.macs[face.second];
        face.speed = (first.speed_at(face.side) + second.speed_at(opposite(face.side))) / 2;
        const AirCell& upwind = *(face.speed > 0 ? first : second).air_cell;
        bring(face.speed > 0 ? second : first, std::abs(face.speed) * face.aperture, upwind.middle,
              upwind.warmth);
    }
}

/// Adds the air that a chunk's fans blow. A fan needs no intake, so each of its open faces is a source of air.
void blow_fans(const WindAccess& world, Lattice& lattice, Point origin, const Survey& survey) {
    for (int y = 0; y < chunk_size; ++y) {
        for_each_bit(survey.fans[y], [&](int x) {
            const Point cell = origin + Point{x, y};
            const float speed = fan_speed * (*world.materials)[world.grid.material(cell)].spread.probability();
            for (const Side side : sides) {
                MacCell* mac = lattice.mac_at(world.air, cell + four_neighbors[side]);
                if (mac == nullptr) continue;
                mac->source += speed;
                mac->flux[opposite(side)] += sign_of(side) * speed;
                mac->aperture[opposite(side)] += 1;
                bring(*mac, speed, to_vec(four_neighbors[side]) * speed, mac->air_cell->warmth);
            }
        });
    }
}

void blow_gust(const Air& air, Lattice& lattice, const Gust& gust) {
    if (MacCell* mac = lattice.mac_at(air, gust.cell)) mac->source += gust.gas / step_ticks;
    if (gust.velocity == Vec2{}) return;
    for (MacCell& mac : lattice.macs) {
        const Vec2 offset = to_vec(mac.corner - gust.cell) + Vec2{AirCell::size / 2.0F, AirCell::size / 2.0F};
        if (length(offset) <= static_cast<float>(gust.radius + AirCell::size))
            mac.gain = gust.velocity - mac.air_cell->middle;
    }
}

/// Returns a mask with one bit for each block of the chunk that contains any of `cells`.
Mask blocks_with(const MaskSquare& cells) {
    Mask blocks = 0;
    for (int row = 0; row < AirCell::across; ++row) {
        Mask any = 0;
        for (int y = 0; y < AirCell::size; ++y) any |= cells[row * AirCell::size + y];
        for (int x = 0; any != 0; ++x, any >>= AirCell::size)
            blocks |= bit_if((any & edges[up]) != 0, row * AirCell::across + x);
    }
    return blocks;
}

float count_in(const MacCell& mac, const MaskSquare& cells, Mask within) {
    return static_cast<float>(std::popcount(block_of(cells, mac.air_cell->block) & within));
}

/// Adds the buoyancy of the light and heavy gas atoms that are free to move in a MAC cell.
void feel_gas(MacCell& mac, const Survey& survey) {
    const Mask cells = mac.air_cell->cells;
    mac.gain.y += gravity * buoyancy * step_ticks * lift_of_gas *
                  (count_in(mac, survey.sinking, cells) - count_in(mac, survey.rising, cells)) / mac.volume;
}

/// Moves an air cell's warmth toward the temperature of the hot and cold atoms in it and beside it.
void feel_heat(MacCell& mac, const Survey& survey) {
    AirCell& air_cell = *mac.air_cell;
    const Mask nearby = BlockCells::grown(air_cell.cells);
    const float warm = count_in(mac, survey.warm, nearby);
    const float scorching = warm > 0 ? count_in(mac, survey.scorching, nearby) : 0;
    const float cold = count_in(mac, survey.cold, nearby);
    if (warm + cold == 0) return;
    const float degrees =
        ((warm - scorching) * warm_degrees + scorching * scorching_degrees + cold * cold_degrees) /
        (warm + cold);
    air_cell.warmth += (degrees - air_cell.warmth) * std::min(1.0F, warming * (warm + cold));
}

float vorticity_of(const MacCell& mac) {
    return mac.air_cell->shear.y - mac.air_cell->shear.x;
}

/// Applies vorticity confinement: a force along N x w, where w is the vorticity and N is the direction in which
/// its magnitude grows. It restores the small vortices that the coarse grid smooths away.
void confine_vorticity(Lattice& lattice) {
    std::vector<Vec2> toward_vortex(lattice.macs.size());
    for (const Face& face : lattice.faces) {
        if (face.second == outside) continue;
        const float rise = std::abs(vorticity_of(lattice.macs[face.second])) -
                           std::abs(vorticity_of(lattice.macs[face.first]));
        for (const int mac : {face.first, face.second})
            (face.side == right ? toward_vortex[mac].x : toward_vortex[mac].y) += rise;
    }
    for (std::size_t index = 0; index < toward_vortex.size(); ++index) {
        MacCell& mac = lattice.macs[index];
        const Vec2 way = toward_vortex[index];
        // The force scales with the inflow, as the numerical smoothing does. Otherwise the air would never come
        // to rest.
        const float smoothing = std::min(1.0F, mac.inflow);
        if (way != Vec2{})
            mac.gain =
                mac.gain + Vec2{way.y, -way.x} * (confinement * smoothing * vorticity_of(mac) / length(way));
    }
}

/// Applies the accumulated inflow to a MAC cell, along with drag toward the weather's wind, cooling and thermal
/// buoyancy.
void settle(const WindAccess& world, MacCell& mac) {
    AirCell& air_cell = *mac.air_cell;
    const float scale = 1 / std::max(1.0F, mac.inflow);
    mac.gain = mac.gain + (mac.brought_velocity - air_cell.middle * mac.inflow) * scale +
               (weather_at(world, mac) - air_cell.middle) * (mac.sees_sky ? pull_of_wind : damping);
    air_cell.warmth =
        (air_cell.warmth + (mac.brought_warmth - air_cell.warmth * mac.inflow) * scale) * (1 - cooling);
    if (std::abs(air_cell.warmth) < 0.01F) air_cell.warmth = 0;
    const float kelvins = to_kelvins(world.air.weather.celsius);
    mac.gain.y -=
        gravity * buoyancy * step_ticks * air_cell.warmth / std::max(kelvins + air_cell.warmth, kelvins / 2);
}

}  // namespace

void apply_forces(WindAccess& world, Lattice& lattice) {
    advect(world, lattice);
    for (std::size_t index = 0; index < lattice.patches.size(); ++index)
        blow_fans(world, lattice, world.air.wind[index].position * chunk_size, lattice.patches[index].survey);
    confine_vorticity(lattice);
    for (MacCell& mac : lattice.macs) settle(world, mac);
    for (const auto& [survey, macs] : lattice.patches) {
        const Mask heated = blocks_with(survey.warm) | blocks_with(survey.cold);
        const Mask gassy = blocks_with(survey.rising) | blocks_with(survey.sinking);
        for (const int index : macs) {
            if (index == outside) continue;
            MacCell& mac = lattice.macs[index];
            if (has_bit(gassy, mac.air_cell->block)) feel_gas(mac, survey);
            if (has_bit(heated, mac.air_cell->block)) feel_heat(mac, survey);
        }
    }
    for (const Gust& gust : std::exchange(world.air.gusts, {})) blow_gust(world.air, lattice, gust);
    for (Face& face : lattice.faces) {
        const Vec2 gain = lattice.macs[face.first].gain +
                          lattice.macs[face.second != outside ? face.second : face.first].gain;
        face.speed += along(face.side, gain) / 2;
    }
}

}  // namespace scree::wind
