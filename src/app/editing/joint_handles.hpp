#pragma once

#include "scree/world/body_state.hpp"

namespace scree {

/// The two points at which a click selects a joint. A gear's ends belong to the hinges there, so both of its
/// handles are halfway between them.
inline std::array<Vec2, 2> handles_of(const BodyState& rigid, const Joint& joint) {
    if (joint.kind != JointKind::Gear) return {rigid.position_of(joint.first), rigid.base_of(joint)};
    const Vec2 middle = (rigid.hub_of(joint.first) + rigid.hub_of(joint.second)) * 0.5F;
    return {middle, middle};
}

}  // namespace scree
