#include "bodies/grid/thrust.hpp"

#include "bodies/tuning.hpp"
#include "scree/world/hand_over.hpp"

namespace scree {

void apply_thrust(const Matter& matter, Body& body, const BodySurface& surface) {
    // The sum is taken in the bitmap's frame, where the torques of a symmetric craft cancel exactly.
    Twist thrust;
    for (const BodySurface::Nozzle& nozzle : surface.nozzles) {
        if (!has_atom(body.slots[nozzle.slot])) continue;
        const Atom atom = atom_of(matter.grid, body, nozzle.slot);
        const Material& material = (*matter.materials)[atom.material];
        if (material.behavior != Behavior::Thruster || atom.state == idle_state) continue;
        const Vec2 force = to_vec(nozzle.outward) *
                           (-tuning::flight::thrust_per_face * gravity * material.spread.probability());
        thrust = thrust + Twist{force, cross(to_vec(nozzle.slot - body.placement.pivot) - body.center, force)};
    }
    if (dot(thrust, thrust) == 0) return;
    body.wake();
    body.apply_impulse(body.center_in_world(), rotated(thrust.linear, body.motion.angle), thrust.angular);
}

}  // namespace scree
