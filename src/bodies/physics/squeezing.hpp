#pragma once

// Bodies that are pressed from opposite sides.

#include "bodies/joints/joints.hpp"
#include "bodies/physics/scaled_masses.hpp"

namespace scree {

/// Returns the force with which a body was pressed from opposite sides in the last of Box2D's `substeps`, in
/// weights of an atom of water. That is half of the part of its contacts' forces that cancels.
float squeezing_force(const b2Body& box, int substeps);

/// For one tick, this makes Box2D treat squeezed bodies as heavier than they are (mass scaling).
///
/// In each iteration, Box2D's solver passes through a body only about that body's own momentum. So a light
/// crate between a heavy ram and a wall cannot tell the ram of the wall, and the ram sinks into it. With a mass
/// in proportion to the squeeze, the force that it passes grows geometrically until it holds. The body keeps
/// its true weight, and the mass is never more than a share of the heaviest body or the strongest drive that
/// can press on it.
class MassScaling {
public:
    /// `substeps` is how many steps Box2D took in its last tick.
    MassScaling(const BodyState& rigid, const BoxBodies& boxes, int substeps);

private:
    ScaledMasses masses_;
};

}  // namespace scree
