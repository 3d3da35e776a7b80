#pragma once

#include <box2d/box2d.h>

#include "scree/bodies/access.hpp"

// What each kind of joint is in Box2D.
namespace scree {

/// The two sides of a joint, as Box2D has them.
struct JointEnds {
    b2Body& first;
    b2Body& second;
    b2Vec2 on_first;
    b2Vec2 on_second;
};

/// It starts from the impulses of the last tick, of which one step is `share_of_tick`.
b2Joint& create_box_joint(b2World& box_world, const BodyState& rigid, const Joint& joint, const JointEnds& ends,
                          float share_of_tick);

/// Passes on what its wire and its keys ask.
void drive_box_joint(b2Joint& box_joint, const BodyAccess& world, const Joint& joint);

/// Notes what it bore in a tick of so many steps.
void read_box_joint(b2Joint& box_joint, const BodyState& rigid, Joint& joint, float steps);

}  // namespace scree
