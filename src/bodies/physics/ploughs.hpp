#pragma once

// The forces between blades and the grains that they push.

#include "bodies/grid/blades.hpp"
#include "bodies/joints/joints.hpp"

namespace scree {

/// Finds the blades of the awake bodies that are at a heap, in the order of the bodies.
std::vector<Blade> find_blades(const BodyAccess& world, Ground& ground, const BoxBodies& boxes);

/// For one tick, this replaces the rigid contacts between blades and heaps by the heaps' resistance.
///
/// That resistance is a dry friction R along one line, for which Box2D has no joint. So it is a damper whose
/// coefficient is R / v, with v the blade's speed before the step. A blade that keeps its speed then feels R.
/// One that is pushed with less slows down geometrically, to below `creep_speed`. Box2D solves the damper along
/// with the motors and contacts, so it never adds energy. Grains that are shut in act as a taut rope does.
class Ploughs {
public:
    Ploughs(std::span<const Blade> blades, b2World& box_world, const BoxBodies& boxes, b2Body& terrain);
    ~Ploughs();
    Ploughs(const Ploughs&) = delete;
    Ploughs& operator=(const Ploughs&) = delete;

    /// Whether a contact between a body and the ground is one with a heap that gives way to the body.
    bool replaces(int body_id, const b2Contact& contact) const;

private:
    void resist(const Blade& blade, Point way, b2Body& box, b2Body& terrain);

    std::span<const Blade> blades_;
    b2World& box_world_;
    std::vector<b2Joint*> joints_;
};

}  // namespace scree
