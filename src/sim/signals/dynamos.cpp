#include "sim/signals/dynamos.hpp"

#include "sim/tuning.hpp"

namespace scree::signals {

std::vector<Anchor> wires_of_turning_dynamos(const SignalAccess& world) {
    const auto spin_of = [&](const Anchor& anchor) {
        const Body* body = find_by_id(world.bodies, anchor.body);
        return body != nullptr ? body->motion.spin : 0;
    };
    std::vector<Anchor> wires;
    for (const Joint& joint : world.joints)
        if (joint.kind == JointKind::Dynamo && joint.wire &&
            std::abs(spin_of(joint.first) - spin_of(joint.second)) > tuning::circuits::slowest_dynamo)
            wires.push_back(*joint.wire);
    return wires;
}

}  // namespace scree::signals
