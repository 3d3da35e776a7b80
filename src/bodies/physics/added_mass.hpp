#pragma once

#include "bodies/joints/joints.hpp"

namespace scree {

/// For one tick, this gives Box2D's bodies the inertia of the liquid that they carry along (added mass).
///
/// The liquid solver and Box2D each move a body while they assume the other's force from the last tick. If
/// Box2D knew only the bare mass of a light body in heavy liquid, it would correct the force of a contact by a
/// small share in each tick. That force would lag far behind the motion, and so do work.
class AddedMass {
public:
    /// It also divides what cargo, thrust and last tick's support do to each body's velocity by the same ratio.
    AddedMass(BodyAccess& world, const BoxBodies& boxes);
    ~AddedMass();
    AddedMass(const AddedMass&) = delete;
    AddedMass& operator=(const AddedMass&) = delete;

private:
    std::vector<std::pair<b2Body*, b2MassData>> true_masses_;
};

}  // namespace scree
