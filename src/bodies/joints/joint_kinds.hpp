#pragma once

#include <box2d/box2d.h>

#include "scree/bodies/access.hpp"

// The translation of each kind of joint into a Box2D joint.
namespace scree {

/// The two sides of a joint, as Box2D has them.
struct JointEnds {
    b2Body& first;
    b2Body& second;
    b2Vec2 on_first;
    b2Vec2 on_second;
};

/// Creates the Box2D joint, warm started with the last tick's impulses. `share_of_tick` is the length of one
/// substep, in ticks.
b2Joint& create_box_joint(b2World& box_world, const BodyState& rigid, const Joint& joint, const JointEnds& ends,
                          float share_of_tick);

/// Sets the Box2D joint's motor speed or rope length, as the joint's wire and keys ask.
void drive_box_joint(b2Joint& box_joint, const BodyAccess& world, const Joint& joint);

/// Multiplies the impulses with which the Box2D joint is warm started.
void scale_impulses(b2Joint& box_joint, JointKind kind, float factor);

/// Stores in `joint` its impulses and its load, for a tick that took `steps` substeps.
void read_box_joint(b2Joint& box_joint, const BodyState& rigid, Joint& joint, float steps);

}  // namespace scree
