#include "sim/liquid/shallow_water.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace scree {
namespace {

constexpr float top_speed = 8;  // cells a tick
constexpr float thinnest_flow = 0.3F;

// The share of its speed that water loses in a tick. Real water would slosh for minutes; a player wants a
// rush and then calm, so friction grows as the waves die down.
constexpr float wild_friction = 0.008F;
constexpr float calm_friction = 0.04F;
constexpr float calm_relief = 25;
constexpr float friction_of_thickness = 0.06F;

/// The share of a column that has to move with its surface. More makes a tall heap slower to collapse.
constexpr float vertical_inertia = 0.3F;

constexpr float eddy_viscosity = 0.15F;

/// How widely a front is spread, for its speed and height. The equations alone would let it run as a cliff.
constexpr float softness = 0.1F;

}  // namespace

void ShallowWater::reset(std::size_t count) {
    bed.assign(count, 0);
    depth.assign(count, 0);
    speed.assign(count + 1, 0);
}

void ShallowWater::advance(float relief) {
    even_out_flow();
    accelerate(relief);
    // Nothing may cross a whole column in one step.
    const int steps = 1 + static_cast<int>(1.25F * fastest());
    flux_.assign(speed.size(), 0);
    for (int done = 0; done < steps; ++done) carry(1 / static_cast<float>(steps));
    soften(relief);
}

bool ShallowWater::is_still() const {
    constexpr float least_speed = 0.03F;
    constexpr float least_flux = 1;
    for (std::size_t side = 1; side < depth.size(); ++side)
        if (std::abs(speed[side]) > least_speed && std::abs(speed[side]) * opening(side) > least_flux)
            return false;
    return true;
}

float ShallowWater::fastest() const {
    float most = 0;
    for (const float each : speed) most = std::max(most, std::abs(each));
    return most;
}

float ShallowWater::surface(std::size_t column, std::size_t side) const {
    return std::max({bed[column] + depth[column], bed[side - 1], bed[side]});
}

float ShallowWater::opening(std::size_t side) const {
    return std::max(surface(side - 1, side), surface(side, side)) - std::max(bed[side - 1], bed[side]);
}

void ShallowWater::solve_for_flow() {
    if (open_ends[0]) system_.ties.front() = 0;
    if (open_ends[1]) system_.ties.back() = 0;
    system_.solve();
}

/// A wall may have appeared since the last tick, and a deep flow that ran into it at full speed would put
/// all its liquid on one column. This slows the flow over a distance that grows with its depth.
void ShallowWater::even_out_flow() {
    const std::size_t count = depth.size();
    system_.reset(count - 1);
    for (std::size_t side = 1; side < count; ++side) {
        system_.weights[side - 1] = 1 / std::max(opening(side), 0.001F);
        system_.values[side - 1] = speed[side];
    }
    std::ranges::fill(system_.ties, eddy_viscosity);
    solve_for_flow();
    // A thin film beside a deep flow would otherwise be dragged to great speed.
    const float limit = fastest();
    for (std::size_t side = 1; side < count; ++side)
        speed[side] = std::clamp(system_.values[side - 1] * system_.weights[side - 1], -limit, limit);
}

/// Pushes the flow down the slope of the surface. A column cannot rise or drop without moving its own
/// weight, which ties each side to the next: that keeps a heap from falling faster than gravity, and lets
/// one step a tick be stable at any depth.
void ShallowWater::accelerate(float relief) {
    const std::size_t count = depth.size();
    system_.reset(count - 1);
    for (std::size_t column = 0; column < count; ++column)
        system_.ties[column] = pull + vertical_inertia * std::min(depth[column], relief);
    for (std::size_t side = 1; side < count; ++side) {
        system_.weights[side - 1] = 1 / std::max(opening(side), 0.001F);
        system_.values[side - 1] = pull * (surface(side - 1, side) - surface(side, side));
    }
    solve_for_flow();

    const float calm = calm_relief / (calm_relief + relief);
    const float friction = wild_friction + calm_friction * calm + friction_of_thickness * (1 / fluidity - 1);
    const float kept = 1 / (1 + friction);
    for (std::size_t side = 1; side < count; ++side) {
        const float next = (speed[side] + system_.values[side - 1] * system_.weights[side - 1]) * kept;
        const float upstream = surface(next > 0 ? side - 1 : side, side) - std::max(bed[side - 1], bed[side]);
        speed[side] = upstream > thinnest_flow ? std::clamp(next, -top_speed, top_speed) : 0;
    }
}

/// Moves liquid through each side, and its speed with it, so that a front keeps going onto dry ground.
void ShallowWater::carry(float step) {
    const std::size_t count = depth.size();
    const float* beds = bed.data();
    float* depths = depth.data();
    float* fluxes = flux_.data();
    float* speeds = speed.data();
    for (std::size_t i = 1; i < count; ++i) {
        const float left = beds[i - 1] + depths[i - 1];
        const float right = beds[i] + depths[i];
        const float upstream = (speeds[i] > 0 ? left : right) - std::max(beds[i - 1], beds[i]);
        fluxes[i] = speeds[i] * step * std::max(upstream, 0.0F);
    }
    for (std::size_t i = 0; i < count; ++i) depths[i] = std::max(0.0F, depths[i] + fluxes[i] - fluxes[i + 1]);

    old_speed_ = speed;
    const float* old = old_speed_.data();
    for (std::size_t i = 1; i < count; ++i) {
        const float from_left = std::max(fluxes[i - 1] + fluxes[i], 0.0F);
        const float from_right = std::max(-fluxes[i + 1] - fluxes[i], 0.0F);
        const float mass = std::max(depths[i - 1] + depths[i], from_left + from_right) + 0.001F;
        speeds[i] = old[i] + (from_left * (old[i - 1] - old[i]) + from_right * (old[i + 1] - old[i])) / mass;
    }
}

/// Diffuses the surface.
void ShallowWater::soften(float relief) {
    const std::size_t count = depth.size();
    system_.reset(count);
    const float pace = fastest();
    for (std::size_t side = 1; side < count; ++side) {
        const float sill = std::max(bed[side - 1], bed[side]);
        const float left = surface(side - 1, side);
        const float right = surface(side, side);
        // A step in the bed is no slope of the surface.
        const bool steps = std::abs(bed[side - 1] - bed[side]) > std::min(depth[side - 1], depth[side]);
        const float height =
            steps ? 0 : std::min({(left + right) / 2 - sill, relief, static_cast<float>(count) / 6});
        const float tie = softness * pace * height + fluidity * std::min(height, 6.0F) / 2;
        system_.ties[side] = tie;
        system_.values[side - 1] -= tie * (left - right);
        system_.values[side] += tie * (left - right);
    }
    system_.solve();
    for (std::size_t i = 0; i < count; ++i) depth[i] = std::max(0.0F, depth[i] + system_.values[i]);
}

void ShallowWater::round_depths(int total, std::vector<int>& rounded) {
    const std::span<float> depths = depth;
    const double sum = std::accumulate(depths.begin(), depths.end(), 0.0);
    const auto scale = static_cast<float>(sum > 0 ? total / sum : 0);
    rounded.resize(depths.size());
    auto& remainders = remainders_;
    remainders.resize(depths.size());
    int odd = total;
    for (std::size_t i = 0; i < depths.size(); ++i) {
        depths[i] *= scale;
        rounded[i] = static_cast<int>(depths[i]);
        remainders[i] = {static_cast<float>(rounded[i]) - depths[i], static_cast<int>(i)};
        odd -= rounded[i];
    }
    const auto last_lucky = remainders.begin() + std::clamp<std::ptrdiff_t>(odd, 0, std::ssize(remainders));
    std::nth_element(remainders.begin(), last_lucky, remainders.end());
    std::for_each(remainders.begin(), last_lucky, [&](const auto& remainder) { ++rounded[remainder.second]; });
}

}  // namespace scree
