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

    friend Twist operator+(Twist a, Twist b) { return {a.linear + b.linear, a.angular + b.angular}; }
    friend Twist operator-(Twist a, Twist b) { return {a.linear - b.linear, a.angular - b.angular}; }
    friend Twist operator*(Twist a, float times) { return {a.linear * times, a.angular * times}; }
    friend float dot(Twist a, Twist b) { return dot(a.linear, b.linear) + a.angular * b.angular; }
};

/// One body's part of the hand-over.
struct Immersion {
    // From the body.
    bool is_measured = false;  ///< false for a body that sleeps undisturbed
    Point bore;                ///< as `bore_of`, if it is awake

    // From the fluids.
    Twist load;           ///< of pressure and drag
    float displaced = 0;  ///< roughly, the mass of the liquid that it keeps out
    float density = 0;    ///< the mean of the liquid that it touches; 0 if it is dry
};

/// Liquid that is shut in between bodies and terrain. It cannot be squeezed, so whatever their joints and
/// contacts do to them, the bodies must leave it its volume.
struct TrappedLiquid {
    struct Wall {
        std::size_t body = 0;  ///< its index
        /// The force of a unit of pressure. Its dot product with a motion is the volume that the liquid gains.
        Twist area;
    };

    std::vector<Wall> walls;
    float missing_volume = 0;  ///< what it must gain in this tick, for atoms that have found no room
};

struct HandOver {
    std::vector<Immersion> immersions;  ///< by the index of the body
    std::vector<TrappedLiquid> trapped;
};

}  // namespace scree
