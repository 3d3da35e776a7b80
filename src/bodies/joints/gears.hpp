#pragma once

#include <box2d/box2d.h>

#include "scree/world/body_state.hpp"

namespace scree {

/// The constraint of a gear or a belt during one tick.
///
/// A belt is a strand along a common tangent of two pulleys, and both rims move along it at one speed. With
/// hubs c1 and c2, signed radii r1 = ratio × r2, and the tangent's unit normal m:
///
///     m · (c2 - c1) = r1 - r2,    p1 = c1 + r1 m,    p2 = c2 + r2 m,    (v(p2) - v(p1)) · (p2 - p1) = 0
///
/// So spin2 = ratio × spin1, with both spins measured against the line between the hubs. Meshing gears are the
/// same with radii of opposite signs, as for a crossed belt. The last equation is the velocity constraint of a
/// distance joint, whose anchors are moved to p1 and p2 before each substep.
///
/// The force acts between the two wheels alone, and reaches whatever carries them through their axles. So
/// momentum is conserved in a vehicle or a planetary gear. Box2D's own gear joint loses part of the reaction
/// when both wheels are on one moving body.
class GearConstraint {
public:
    /// `box_joint` is the distance joint that stands for `gear`. A gear that is not engaged exerts no force.
    GearConstraint(b2Joint& box_joint, const BodyState& rigid, const Joint& gear, bool is_engaged);

    /// Moves the distance joint's anchors to where the strand now touches the pulleys.
    void align() const;

private:
    b2DistanceJoint* strand_;
    // The hubs are in the frames of their bodies.
    b2Vec2 first_hub_;
    b2Vec2 second_hub_;
    float ratio_;
    bool is_engaged_;
};

}  // namespace scree
