#pragma once

#include "sim/flow/network.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

/// A velocity along one axis, across a block.
struct Ramp {
    float first;
    float rightward;
    float downward;

    float at(float x, float y) const { return first + rightward * x + downward * y; }
};

inline std::array<Ramp, 2> ramps_of(const Field& field, const Node& node) {
    const Vec2 offset = center_of(node.corner) - node.centroid;
    return {{{field.middle.x + field.stretch.x * offset.x + field.shear.x * offset.y, field.stretch.x,
              field.shear.x},
             {field.middle.y + field.shear.y * offset.x + field.stretch.y * offset.y, field.shear.y,
              field.stretch.y}}};
}

/// How a node's atoms take up its flow.
struct Uptake {
    float from_grid = 0;     ///< the share of the velocity that they keep
    float step_by_grid = 0;  ///< that of the step that they take
    float kept = 1;

    float dither = 0;  ///< rounds, so that what is finer than an atom can store still adds up

    static float limited(float speed) { return std::min(std::max(speed, -fastest_flow), fastest_flow); }

    /// An atom adds the grid's change to its own speed, which keeps the detail that the grid lacks (FLIP).
    /// All told, its stored speed is multiplied by `own_share`, and this is added.
    Ramp gain(Ramp flow, Ramp change) const {
        const auto mix = [&](float grid, float added) {
            return (grid * from_grid * kept + added * own_share()) * Current::speed_units;
        };
        return {mix(flow.first, change.first) + dither, mix(flow.rightward, change.rightward),
                mix(flow.downward, change.downward)};
    }
    float own_share() const { return (1 - from_grid) * kept; }

    static int rounded_speed(float units) {
        constexpr float most = fastest_flow * Current::speed_units;
        return static_cast<int>(std::floor(std::min(std::max(units, -most), most)));
    }
};

inline Uptake uptake_of(const Node& node, const Pool& pool, float dither) {
    const auto slowness = [&](float halving_speed) {
        return 1 / (1 + dot(node.flow.middle, node.flow.middle) / (halving_speed * halving_speed));
    };
    const float loss = (damping + damping_of_puddles / (smallest_puddle + static_cast<float>(pool.atoms))) *
                           slowness(undamped_speed) +
                       (pool.touches_body ? damping_by_bodies * slowness(rocking_speed) : 0);
    const float share = (node.is_skin ? skin_share : grid_share) + node.viscosity / 4;
    return {.from_grid = std::min(1.0F, share / static_cast<float>(node.blocks())),
            .step_by_grid = node.is_full || node.is_skin || node.is_supported ? 1.0F : 0.0F,
            .kept = 1 - loss,
            .dither = dither};
}

}  // namespace scree::flow
