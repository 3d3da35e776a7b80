#include "bodies/physics/added_mass.hpp"

namespace scree {

AddedMass::AddedMass(BodyAccess& world, const BoxBodies& boxes) {
    for (std::size_t index = 0; const auto& [id, box] : boxes) {
        Body& body = world.rigid.bodies[index];
        const float ratio = world.hand_over.couplings[index++].inertia_ratio;
        if (ratio == 1 || !body.unsupported) continue;
        Motion& unsupported = *body.unsupported;
        const Vec2 pushed = body.motion.velocity - unsupported.velocity;
        const float turned = body.motion.spin - unsupported.spin;
        unsupported.velocity = unsupported.velocity + body.support * (1 - 1 / ratio);
        unsupported.spin += body.support_spin * (1 - 1 / ratio);
        body.motion.velocity = unsupported.velocity + pushed * (1 / ratio);
        body.motion.spin = unsupported.spin + turned / ratio;

        masses_.scale(*box, ratio);
    }
}

}  // namespace scree
