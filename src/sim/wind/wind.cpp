#include "sim/wind/wind.hpp"
#include "sim/wind/tuning.hpp"

namespace scree {

namespace wind {
namespace {

/// The speed that a face gains in a step for each unit of pressure across it.
constexpr float lightness = static_cast<float>(ticks_per_step) / AirCell::size;
/// The compressibility of air: the inflow, in cells per tick, that raises the pressure of one cell by one unit
/// in a step.
constexpr float softness = 1 / (speed_of_sound * speed_of_sound * ticks_per_step);

float limited(float speed) {
    // Tiny speeds are flushed to zero, or they would decay into denormal floats, which are slow.
    return std::abs(speed) < 1e-6F ? 0 : std::clamp(speed, -fastest_wind, fastest_wind);
}

/// Accelerates each face by the pressure gradient across it. The pressure outside is zero.
void push(Lattice& lattice, auto pressure_of) {
    for (Face& face : lattice.faces)
        face.speed += sign_of(face.side) * lightness *
                      (pressure_of(face.first) - (face.second != outside ? pressure_of(face.second) : 0));
}

/// Computes an air cell's central velocity, and its gradient along each axis, from the fluxes through its
/// sides.
void take_velocity(MacCell& mac) {
    // Air that enters through a small hole slows down as it spreads over the cell.
    const auto speed_at = [&](Side side) {
        return limited(mac.flux[side] / std::max(mac.aperture[side], mac.volume / AirCell::size));
    };
    const Vec2 low{speed_at(left), speed_at(up)};
    const Vec2 high{speed_at(right), speed_at(down)};
    mac.air_cell->middle = (low + high) * 0.5F;
    mac.air_cell->stretch = (high - low) * (1.0F / AirCell::size);
}

void take_shear(const Lattice& lattice, const MacCell& mac) {
    const auto beyond = [&](Side side) {
        return (mac.neighbors[side] != outside ? lattice.macs[mac.neighbors[side]] : mac).air_cell->middle;
    };
    mac.air_cell->shear =
        Vec2{beyond(down).x - beyond(up).x, beyond(right).y - beyond(left).y} * (0.5F / AirCell::size);
}

}  // namespace
}  // namespace wind

void Wind::run(WindAccess& world, std::span<Chunk* const> awake) {
    // The step runs on an odd tick, because the other periodic work falls on even ones.
    if (world.clock.tick % wind::ticks_per_step != 1) return;
    wind::wake_air(world, awake);
    if (world.air.wind.empty()) return world.air.gusts.clear();
    wind::lay_out(world, lattice_, workers_);
    wind::apply_forces(world, lattice_);
    solve_pressure();
    store_air_cells(world.air);
    wind::stir_atoms(world, lattice_);
}

/// The last step's pressure is nearly right, so this solves only for the change in pressure.
void Wind::solve_pressure() {
    std::vector<wind::MacCell>& macs = lattice_.macs;
    if (macs.empty()) return;
    SparseSystem& system = multigrid_.system();
    system.clear();
    residuals_.clear();
    for (const wind::MacCell& mac : macs) {
        mac.air_cell->pressure *= 1 - wind::leak;
        system.add_unknown({mac.corner.x / AirCell::size, mac.corner.y / AirCell::size},
                           mac.volume * wind::softness);
        residuals_.push_back(mac.source);
    }
    wind::push(lattice_, [&](int mac) { return macs[mac].air_cell->pressure; });
    for (const wind::Face& face : lattice_.faces) {
        const float outflow = sign_of(face.side) * face.speed * face.aperture;
        residuals_[face.first] -= outflow;
        if (face.second == wind::outside) {
            system.diagonal_terms[face.first] += face.aperture * wind::lightness;
            continue;
        }
        residuals_[face.second] += outflow;
        system.couple(face.first, face.second, face.aperture * wind::lightness);
    }
    multigrid_.prepare();
    changes_.assign(macs.size(), 0);
    const double enough = 2.0 * AirCell::size * AirCell::size * wind::tolerance * wind::tolerance *
                          static_cast<double>(macs.size()) / wind::ticks_per_step;
    iteration_.improve(
        changes_, residuals_, multigrid_,
        [&](std::span<const float> x, std::span<float> product) { multigrid_.multiply(x, product); }, enough,
        wind::most_iterations);
    if (!std::isfinite(inner_product(changes_, changes_))) std::ranges::fill(changes_, 0.0F);
    wind::push(lattice_, [&](int mac) { return changes_[mac]; });
    for (std::size_t index = 0; index < macs.size(); ++index) {
        float& pressure = macs[index].air_cell->pressure;
        pressure = std::clamp(pressure + changes_[index], -highest_wind_pressure, highest_wind_pressure);
        if (std::abs(pressure) < 1e-6F) pressure = 0;
    }
}

void Wind::store_air_cells(Air& air) {
    for (const wind::Face& face : lattice_.faces) {
        const auto add = [&](int mac, wind::Side side, int neighbor) {
            lattice_.macs[mac].flux[side] += face.speed * face.aperture;
            lattice_.macs[mac].aperture[side] += face.aperture;
            lattice_.macs[mac].neighbors[side] = neighbor;
        };
        add(face.first, face.side, face.second);
        if (face.second != wind::outside) add(face.second, opposite(face.side), face.first);
    }
    for (wind::MacCell& mac : lattice_.macs) wind::take_velocity(mac);
    for (const wind::MacCell& mac : lattice_.macs) wind::take_shear(lattice_, mac);
    for (WindChunk& chunk : air.wind) {
        chunk.windy_blocks = 0;
        for (const AirCell& air_cell : chunk.air_cells)
            chunk.windy_blocks |=
                bit_if(dot(air_cell.middle, air_cell.middle) > wind::slowest_carrying * wind::slowest_carrying,
                       air_cell.block);
    }
}

}  // namespace scree
