#pragma once

// Conversions between Scree's cells and ticks, and Box2D's metres and seconds. In both, y points down.

#include <box2d/box2d.h>

#include "scree/world/body.hpp"

/// The length of one of Box2D's metres, in cells.
namespace scree::units {

inline constexpr float cells_per_metre = 16;

/// A speed of one cell a tick, in metres a second.
inline constexpr float speed = ticks_per_second / cells_per_metre;

inline constexpr float box_gravity = gravity * speed * ticks_per_second;
/// The force, in weights of an atom of water, that gives one of Box2D's units of impulse in a tick.
inline constexpr float weights_per_impulse = ticks_per_second / box_gravity;

/// Each Box2D body has the id of its body as user data; the terrain's is 0.
inline int id_of(const b2Body& box) {
    // Box2D has no const way to read user data.
    return static_cast<int>(const_cast<b2Body&>(box).GetUserData().pointer);
}

/// A body's moment of inertia about its center of mass. Box2D gives the one about the body's origin.
inline float central_inertia_of(const b2Body& box) {
    return box.GetInertia() - box.GetMass() * box.GetLocalCenter().LengthSquared();
}

inline b2Vec2 to_box(Vec2 v, float scale = 1 / cells_per_metre) {
    return {v.x * scale, v.y * scale};
}

inline Vec2 from_box(b2Vec2 v, float scale = 1 / cells_per_metre) {
    return {v.x / scale, v.y / scale};
}

}  // namespace scree::units
