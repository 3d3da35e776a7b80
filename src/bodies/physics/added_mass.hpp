#pragma once

#include "bodies/joints/joints.hpp"
#include "bodies/physics/scaled_masses.hpp"

namespace scree {

/// For one tick, this gives Box2D's bodies the inertia of the liquid that they carry along (added mass).
///
/// The liquid solver and Box2D each move a body while they assume the other's force from the last tick. If
/// Box2D knew only the bare mass of a light body in heavy liquid, it would correct the force of a contact by a
/// small share in each tick. That force would lag far behind the motion, and so do work.
class AddedMass {
public:
    /// A heavier body gains less speed from a force, so this also reduces the speed that cargo, thrust and the
    /// expected push of contacts have already given it in this tick.
    AddedMass(BodyAccess& world, const BoxBodies& boxes);

private:
    ScaledMasses masses_;
};

}  // namespace scree
