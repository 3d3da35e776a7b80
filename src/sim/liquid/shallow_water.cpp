#include "sim/liquid/shallow_water.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace scree {
namespace {

constexpr float top_speed = 7;       // cells a tick
constexpr float deepest_felt = 400;  // caps the speed of waves, and so the number of steps in a tick
constexpr float thinnest_flow = 0.3F;

// The share of its speed that water loses in a tick. Real water would slosh for minutes; a player wants a
// rush and then calm, so friction grows as the waves die down.
constexpr float wild_friction = 0.008F;
constexpr float calm_friction = 0.04F;
constexpr float calm_relief = 60;
constexpr float friction_of_thickness = 0.06F;

/// How widely a steep front is spread. These equations alone would let it stand as a moving cliff.
constexpr float softness = 0.35F;

}  // namespace

void ShallowWater::reset(std::size_t count) {
    bed.assign(count, 0);
    depth.assign(count, 0);
    speed.assign(count + 1, 0);
}

void ShallowWater::advance(float relief) {
    const float deepest = *std::ranges::max_element(depth);
    float fastest = 0;
    for (const float each : speed) fastest = std::max(fastest, std::abs(each));
    const float full_pull = pull;
    if (deepest > deepest_felt) pull *= deepest_felt / deepest;

    // No wave may cross a whole column in one step.
    const int steps =
        1 + static_cast<int>(1.3F * (std::sqrt(pull * deepest) + fastest + std::min(1.0F, relief * pull)));
    const float step = 1 / static_cast<float>(steps);
    const float calm = calm_relief / (calm_relief + relief);
    const float friction = wild_friction + calm_friction * calm + friction_of_thickness * (1 / fluidity - 1);

    flux_.assign(speed.size(), 0);
    for (int done = 0; done < steps; ++done) {
        accelerate(step, friction);
        carry(step);
    }
    soften(relief);
    pull = full_pull;
}

void ShallowWater::accelerate(float step, float friction) {
    scratch_ = speed;
    const float* old = scratch_.data();
    const float* beds = bed.data();
    const float* depths = depth.data();
    float* speeds = speed.data();
    const float kept = 1 / (1 + friction * step);
    const float push = pull * step;
    for (std::size_t i = 1, count = depth.size(); i < count; ++i) {
        const float sill = std::max(beds[i - 1], beds[i]);
        const float left = std::max(beds[i - 1] + depths[i - 1], sill);
        const float right = std::max(beds[i] + depths[i], sill);
        // Speed is carried in from upstream, so that a front keeps going onto dry ground.
        const float from_left = std::max(old[i - 1] + old[i], 0.0F) * (old[i - 1] - old[i]);
        const float from_right = std::max(-old[i + 1] - old[i], 0.0F) * (old[i + 1] - old[i]);
        const float next = (old[i] + 0.5F * step * (from_left + from_right) + push * (left - right)) * kept;
        const float upstream = (next > 0 ? left : right) - sill;
        speeds[i] = upstream > thinnest_flow ? std::min(std::max(next, -top_speed), top_speed) : 0;
    }
}

void ShallowWater::carry(float step) {
    const float* beds = bed.data();
    const float* speeds = speed.data();
    float* depths = depth.data();
    float* fluxes = flux_.data();
    const std::size_t count = depth.size();
    for (std::size_t i = 1; i < count; ++i) {
        const float left = beds[i - 1] + depths[i - 1];
        const float right = beds[i] + depths[i];
        const float upstream = (speeds[i] > 0 ? left : right) - std::max(beds[i - 1], beds[i]);
        fluxes[i] = speeds[i] * step * std::max(upstream, 0.0F);
    }
    for (std::size_t i = 0; i < count; ++i) depths[i] = std::max(0.0F, depths[i] + fluxes[i] - fluxes[i + 1]);
}

/// Diffuses the surface. The step is implicit, by the Thomas algorithm, so it may spread it any distance.
void ShallowWater::soften(float relief) {
    const std::size_t count = depth.size();
    const float widest = std::min(relief, static_cast<float>(count) / 8);
    std::vector<float>& coupling = flux_;
    for (std::size_t i = 1; i < count; ++i) {
        const float shared =
            std::min(bed[i - 1] + depth[i - 1], bed[i] + depth[i]) - std::max(bed[i - 1], bed[i]);
        coupling[i] = softness * fluidity * std::clamp(shared, 0.0F, widest);
    }

    // The unknown is the change of the surface, which unlike the surface is small enough for a float.
    std::vector<float>& change = scratch_;
    diagonal_.resize(count);
    const auto drop = [&](std::size_t i) {
        return i == 0 || i == count ? 0 : coupling[i] * (bed[i - 1] - bed[i] + depth[i - 1] - depth[i]);
    };
    float inverse = 0;
    float carried = 0;
    for (std::size_t i = 0; i < count; ++i) {
        inverse = 1 / (1 + coupling[i] + coupling[i + 1] - coupling[i] * coupling[i] * inverse);
        carried = (drop(i) - drop(i + 1) + coupling[i] * carried) * inverse;
        diagonal_[i] = inverse;
        change[i] = carried;
    }
    float next = 0;
    for (std::size_t i = count; i-- > 0;) {
        next = change[i] + coupling[i + 1] * diagonal_[i] * next;
        depth[i] = std::max(0.0F, depth[i] + next);
    }
}

void round_depths(std::span<float> depths, int total, std::vector<int>& rounded) {
    const double sum = std::accumulate(depths.begin(), depths.end(), 0.0);
    const auto scale = static_cast<float>(sum > 0 ? total / sum : 0);
    rounded.resize(depths.size());
    std::vector<std::pair<float, int>> remainders(depths.size());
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
