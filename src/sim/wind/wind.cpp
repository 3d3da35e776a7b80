#include "sim/wind/wind.hpp"
#include "sim/wind/tuning.hpp"

namespace scree {

namespace wind {
namespace {

/// The speed that a link gains in a step for each unit of pressure across it.
constexpr float lightness = static_cast<float>(ticks_per_step) / Breeze::size;
/// The cells a tick that a cell of air takes in for each unit by which its pressure rises in a step.
constexpr float softness = 1 / (speed_of_sound * speed_of_sound * ticks_per_step);

float limited(float speed) {
    // What is smaller would end as a number that the processor is slow with.
    return std::abs(speed) < 1e-6F ? 0 : std::clamp(speed, -fastest_wind, fastest_wind);
}

void push(Lattice& lattice, auto pressure_of) {
    for (Link& link : lattice.links)
        link.speed += sign_of(link.side) * lightness *
                      (pressure_of(link.first) - (link.second != outside ? pressure_of(link.second) : 0));
}

void take_velocity(Node& node) {
    // What comes in by a small hole slows down as it spreads.
    const auto speed_at = [&](Side side) {
        return limited(node.flux[side] / std::max(node.aperture[side], node.volume / Breeze::size));
    };
    const Vec2 low{speed_at(left), speed_at(up)};
    const Vec2 high{speed_at(right), speed_at(down)};
    node.breeze->middle = (low + high) * 0.5F;
    node.breeze->stretch = (high - low) * (1.0F / Breeze::size);
}

void take_shear(const Lattice& lattice, const Node& node) {
    const auto beyond = [&](Side side) {
        return (node.neighbors[side] != outside ? lattice.nodes[node.neighbors[side]] : node).breeze->middle;
    };
    node.breeze->shear =
        Vec2{beyond(down).x - beyond(up).x, beyond(right).y - beyond(left).y} * (0.5F / Breeze::size);
}

}  // namespace
}  // namespace wind

void Wind::run(World& world, std::span<Chunk* const> awake) {
    // On an odd tick, since the other work that is done only now and then falls on even ones.
    if (world.tick % wind::ticks_per_step != 1) return;
    wind::wake_air(world, awake);
    if (world.air.wind.empty()) return world.air.gusts.clear();
    wind::lay_out(world, lattice_, workers_);
    wind::apply_forces(world, lattice_);
    solve_pressure();
    store_breezes(world.air);
    wind::stir_atoms(world, lattice_);
}

/// The last step's pressure is nearly right, so it solves for the change.
void Wind::solve_pressure() {
    std::vector<wind::Node>& nodes = lattice_.nodes;
    if (nodes.empty()) return;
    TiedSystem& system = multigrid_.system();
    system.clear();
    residuals_.clear();
    for (const wind::Node& node : nodes) {
        node.breeze->pressure *= 1 - wind::leak;
        system.add_unknown({node.corner.x / Breeze::size, node.corner.y / Breeze::size},
                           node.volume * wind::softness);
        residuals_.push_back(node.source);
    }
    wind::push(lattice_, [&](int node) { return nodes[node].breeze->pressure; });
    for (const wind::Link& link : lattice_.links) {
        const float outflow = sign_of(link.side) * link.speed * link.aperture;
        residuals_[link.first] -= outflow;
        if (link.second == wind::outside) {
            system.anchors[link.first] += link.aperture * wind::lightness;
            continue;
        }
        residuals_[link.second] += outflow;
        system.tie(link.first, link.second, link.aperture * wind::lightness);
    }
    multigrid_.prepare();
    changes_.assign(nodes.size(), 0);
    const double enough = 2.0 * Breeze::size * Breeze::size * wind::tolerance * wind::tolerance *
                          static_cast<double>(nodes.size()) / wind::ticks_per_step;
    iteration_.improve(
        changes_, residuals_, multigrid_,
        [&](std::span<const float> x, std::span<float> product) { multigrid_.multiply(x, product); }, enough,
        wind::most_iterations);
    if (!std::isfinite(inner_product(changes_, changes_))) std::ranges::fill(changes_, 0.0F);
    wind::push(lattice_, [&](int node) { return changes_[node]; });
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        float& pressure = nodes[index].breeze->pressure;
        pressure = std::clamp(pressure + changes_[index], -highest_wind_pressure, highest_wind_pressure);
        if (std::abs(pressure) < 1e-6F) pressure = 0;
    }
}

void Wind::store_breezes(Air& air) {
    for (const wind::Link& link : lattice_.links) {
        const auto add = [&](int node, wind::Side side, int neighbor) {
            lattice_.nodes[node].flux[side] += link.speed * link.aperture;
            lattice_.nodes[node].aperture[side] += link.aperture;
            lattice_.nodes[node].neighbors[side] = neighbor;
        };
        add(link.first, link.side, link.second);
        if (link.second != wind::outside) add(link.second, opposite(link.side), link.first);
    }
    for (wind::Node& node : lattice_.nodes) wind::take_velocity(node);
    for (const wind::Node& node : lattice_.nodes) wind::take_shear(lattice_, node);
    for (WindChunk& chunk : air.wind) {
        chunk.brisk_blocks = 0;
        for (const Breeze& breeze : chunk.breezes)
            chunk.brisk_blocks |=
                bit_if(dot(breeze.middle, breeze.middle) > wind::slowest_carrying * wind::slowest_carrying,
                       breeze.block);
    }
}

}  // namespace scree
