#pragma once

#include <vector>

#include "scree/base/coords.hpp"

// What the bodies and the fluids tell each other within one tick. None of it is state. The order is:
//
//   1. The bodies say which of them want their loads measured, and which are pistons.
//   2. The pressure solve gives each its load, and lists the liquid that has no way out.
//   3. Box2D moves the bodies, and they are lifted out of the grid.
//   4. The liquid moves, and keeps clear of the cells that the bodies will have.
//   5. The bodies are put down there.
//
// Forces are in atoms of water times cells a tick per tick.

namespace scree {

/// A force with its torque about a body's center of mass, or a velocity with a spin.
struct Twist {
    Vec2 linear;
    float angular = 0;

    /// If this is a motion, the velocity of the point that lies at `arm` from its center.
    Vec2 velocity_at(Vec2 arm) const { return linear + Vec2{-arm.y, arm.x} * angular; }

    friend Twist operator+(Twist a, Twist b) { return {a.linear + b.linear, a.angular + b.angular}; }
    friend Twist operator-(Twist a, Twist b) { return {a.linear - b.linear, a.angular - b.angular}; }
    friend Twist operator*(Twist a, float times) { return {a.linear * times, a.angular * times}; }
    friend float dot(Twist a, Twist b) { return dot(a.linear, b.linear) + a.angular * b.angular; }
};

/// One body's part of the hand-over.
struct FluidCoupling {
    // From the body.
    /// Whether the body wants its load measured. It is false for a body that sleeps undisturbed.
    bool is_measured = false;
    Point bore;  ///< The result of `bore_of` if the body is awake, and otherwise zero.

    // From the fluids.
    Twist load;           ///< The force and torque of pressure and drag.
    float displaced = 0;  ///< The approximate mass of the liquid that the body displaces.
    /// The mean density of the liquid that the body touches, or 0 if it is dry.
    float density = 0;
    /// How many times harder it is to accelerate the body than it would be with no liquid, at the least.
    float inertia_ratio = 1;
};

/// Liquid that is shut in between bodies and terrain. It cannot be squeezed, so whatever their joints and
/// contacts do to them, the bodies must leave it its volume.
struct TrappedLiquid {
    struct Wall {
        std::size_t body = 0;  ///< The body's index in `BodyState::bodies`.
        /// The force and torque on the body from a unit of pressure. This is the Jacobian of the volume
        /// constraint: its dot product with the body's motion is the volume that the liquid gains.
        Twist area;
    };

    std::vector<Wall> walls;
    /// The volume, in cells, that the liquid must gain in this tick to fit atoms that have found no room.
    float missing_volume = 0;
};

struct HandOver {
    /// One entry for each body, in the order of `BodyState::bodies`.
    std::vector<FluidCoupling> couplings;
    std::vector<TrappedLiquid> trapped;
};

}  // namespace scree
