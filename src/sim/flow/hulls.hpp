#pragma once

#include "sim/flow/network.hpp"

namespace scree::flow {

/// A force and its torque about a body's center of mass, or a velocity and a spin.
struct Twist {
    Vec2 linear;
    float angular = 0;

    friend Twist operator+(Twist a, Twist b) { return {a.linear + b.linear, a.angular + b.angular}; }
    friend Twist operator*(Twist a, float times) { return {a.linear * times, a.angular * times}; }
    friend float dot(Twist a, Twist b) { return dot(a.linear, b.linear) + a.angular * b.angular; }
};

/// A body, as the liquid meets it: a moving wall that gives way to pressure.
struct Hull {
    /// The faces that one node or pocket presses on. `area` is the force of a unit of pressure there, and its
    /// dot product with the body's motion is the space that the body gives up.
    struct Patch {
        int node = none;
        AirId pocket = sky;
        Twist area;
        int unknown = none;
    };

    /// A face that lies against a wall.
    struct Seam {
        float height;
        Twist area;
    };

    std::size_t body = 0;
    std::vector<Patch> patches;
    std::vector<Seam> seams;
    std::vector<AirId> outside;  ///< the pockets against its outside, if it is awake
    std::vector<AirId> cracks;   ///< the thin ones
    int deepest_node = none;     ///< beside it, and outside it
    Twist motion;                ///< what it would be after this tick, with no liquid
    float inverse_mass = 0;      ///< these are 0 while it sleeps
    float inverse_inertia = 0;
    Twist force;  ///< what does not come from the solve, and after that all of it
    Immersion immersion;

    Twist response_to(Twist push) const { return {push.linear * inverse_mass, push.angular * inverse_inertia}; }
};

/// For the bodies that touch liquid or a pocket.
std::vector<Hull> find_hulls(const World& world, const Tiles& tiles, Network& network, Workers& workers);

/// Tells the bodies what they feel, and the nodes how their walls move. `pressures` are by unknown.
void finish_hulls(World& world, std::span<Hull> hulls, Network& network, std::span<const float> pressures);

}  // namespace scree::flow
