#include "bodies/joints/energy_limiter.hpp"

#include "bodies/joints/drives.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// A dot product in double precision, because the gain is a small difference between large energies.
double precise_dot(b2Vec2 a, b2Vec2 b) {
    return static_cast<double>(a.x) * b.x + static_cast<double>(a.y) * b.y;
}

double kinetic_energy_of(const b2Body& box, b2Vec2 velocity, double spin) {
    return (box.GetMass() * precise_dot(velocity, velocity) + units::central_inertia_of(box) * spin * spin) / 2;
}

/// The energy that a hinge's friction has taken in the last substep.
double friction_loss_of(const b2Joint& box_joint, JointKind kind) {
    if (!is_hinge(kind)) return 0;
    const auto& hinge = dynamic_cast<const b2RevoluteJoint&>(box_joint);
    return std::max(0.0F, -hinge.GetMotorTorque(1) * hinge.GetJointSpeed());
}

}  // namespace

EnergyLimiter::EnergyLimiter(const BodyAccess& world, b2World& box_world, const BoxBodies& boxes,
                             const Joints& joints, std::span<const AppliedLoad> loads, int substeps)
    : rigid_(world.rigid),
      box_world_(box_world),
      seconds_(1 / static_cast<float>(substeps) / ticks_per_second) {
    for (Joint& joint : world.rigid.joints) {
        b2Joint& box_joint = joints.box_joint_of(joint);
        std::optional<int> member = member_of(*box_joint.GetBodyB());
        if (!member) member = member_of(*box_joint.GetBodyA());
        if (member) couplings_.push_back({&joint, &box_joint, *member, wanted_speed(world, joint) != 0});
    }
    if (couplings_.empty()) return;
    for (auto load = loads.begin(); const auto& [id, box] : boxes) {
        members_.push_back(
            {box,
             {load->force + box->GetMass() * box->GetGravityScale() * box_world.GetGravity(), load->torque}});
        ++load;
    }
}

std::optional<int> EnergyLimiter::member_of(const b2Body& box) const {
    if (box.GetType() != b2_dynamicBody) return std::nullopt;
    return static_cast<int>(rigid_.find_body(units::id_of(box)) - rigid_.bodies.data());
}

/// Returns k x² / 2 - (h / 2) k x x' for a spring that is stretched by x, and 0 for other joints. The second
/// term is the spring's part of (h / 2) f · v.
double EnergyLimiter::spring_energy_of(const Coupling& coupling) const {
    if (coupling.joint->kind != JointKind::Spring) return 0;
    auto& spring = dynamic_cast<b2DistanceJoint&>(*coupling.box_joint);
    b2Vec2 way = spring.GetAnchorB() - spring.GetAnchorA();
    const double stretch = way.Normalize() - spring.GetLength();
    const double rate =
        precise_dot(way, spring.GetBodyB()->GetLinearVelocityFromWorldPoint(spring.GetAnchorB()) -
                             spring.GetBodyA()->GetLinearVelocityFromWorldPoint(spring.GetAnchorA()));
    return spring.GetStiffness() * stretch * (stretch - seconds_ * rate) / 2;
}

/// Returns one body's terms of the gain. Its displacement is taken as h v plus the position solver's
/// correction. The plain difference of its positions would round a slow body's motion to nothing, and so forbid
/// it to start.
double EnergyLimiter::gain_of(const Member& member) const {
    const b2Body& box = *member.box;
    const b2Vec2 velocity = box.GetLinearVelocity();
    const double spin = box.GetAngularVelocity();
    const b2Vec2 correction = box.GetWorldCenter() - (member.center + seconds_ * velocity);
    const float turn = box.GetAngle() - (member.angle + seconds_ * box.GetAngularVelocity());
    const auto [force, torque] = member.load;
    const double power =
        (precise_dot(force, velocity) + precise_dot(force, member.velocity) + torque * (spin + member.spin)) /
        2;
    const double work = power * seconds_ + precise_dot(force, correction) + torque * turn;
    const double damping = seconds_ * box.GetAngularDamping() * units::central_inertia_of(box) * spin * spin;
    return kinetic_energy_of(box, velocity, spin) - kinetic_energy_of(box, member.velocity, member.spin) -
           work + damping;
}

/// The weight by which a joint shares in its island's debt, which is the kinetic energy of its body. If the
/// island comes apart, the debt then stays with the part that can repay it.
double EnergyLimiter::share_of(const Coupling& coupling) const {
    const b2Body& box = *members_[coupling.member].box;
    return kinetic_energy_of(box, box.GetLinearVelocity(), box.GetAngularVelocity());
}

void EnergyLimiter::begin_substep() {
    for (Member& member : members_) {
        const b2Body& box = *member.box;
        member = {member.box,
                  member.load,
                  box.GetWorldCenter(),
                  box.GetAngle(),
                  box.GetLinearVelocity(),
                  box.GetAngularVelocity()};
    }
    for (Coupling& coupling : couplings_) coupling.spring_energy = spring_energy_of(coupling);
}

/// Groups the members into islands, and notes which are anchored and which are powered from outside. An island
/// is at the index of its set's representative.
DisjointSets EnergyLimiter::find_islands(std::vector<Island>& islands) const {
    DisjointSets sets(members_.size());
    const auto connect = [&](const b2Body& a, const b2Body& b, bool is_powered) {
        const std::optional<int> first = member_of(a);
        const std::optional<int> second = member_of(b);
        if (!first && !second) return;
        if (first && second) sets.unite(*first, *second);
        Island& island = islands[first ? *first : *second];
        island.is_anchored = island.is_anchored || !first || !second;
        island.is_powered = island.is_powered || is_powered;
    };
    for (const b2Contact* each = box_world_.GetContactList(); each != nullptr; each = each->GetNext())
        if (each->IsTouching())
            connect(*each->GetFixtureA()->GetBody(), *each->GetFixtureB()->GetBody(),
                    each->GetTangentSpeed() != 0);
    for (b2Joint* each = box_world_.GetJointList(); each != nullptr; each = each->GetNext())
        connect(*each->GetBodyA(), *each->GetBodyB(), each->GetType() == e_mouseJoint);
    for (int index = 0; index < std::ssize(islands); ++index) {
        Island& whole = islands[sets.find(index)];
        whole.is_anchored = whole.is_anchored || islands[index].is_anchored;
        whole.is_powered = whole.is_powered || islands[index].is_powered;
    }
    return sets;
}

/// Works out how much of its debt an island repays in this substep, and the scale of its velocities that does
/// so. An island in free flight keeps the velocity of its center of mass, and with that its momentum.
void EnergyLimiter::settle(Island& island) const {
    using namespace tuning::joints;
    if (island.joints == 0) return;
    if (!island.is_anchored) island.drift = (1 / island.mass) * island.momentum;
    const double available = island.kinetic - island.mass * precise_dot(island.drift, island.drift) / 2;
    if (island.is_powered || available <= 0) {
        island.debt = 0;
        return;
    }
    // An island owes no more than it has in motion. One that was lifted out of the ground would otherwise be
    // held still for a while.
    const double allowance = energy_allowance / units::cells_per_metre * island.mass * units::box_gravity;
    const double owed = std::clamp(island.debt, -allowance, available);
    island.debt = std::min(owed * (1 - seconds_ * ticks_per_second / energy_repayment_ticks), allowance);
    if (owed > 0) island.scale = static_cast<float>(std::sqrt(1 - (owed - island.debt) / available));
}

void EnergyLimiter::end_substep() {
    if (std::ranges::none_of(couplings_,
                             [&](const Coupling& each) { return members_[each.member].box->IsAwake(); }))
        return;
    std::vector<Island> islands(members_.size());
    DisjointSets sets = find_islands(islands);
    for (const Coupling& coupling : couplings_) {
        Island& island = islands[sets.find(coupling.member)];
        ++island.joints;
        island.shares += share_of(coupling);
        island.is_powered = island.is_powered || coupling.is_driven;
        island.debt += coupling.joint->energy_debt + spring_energy_of(coupling) - coupling.spring_energy +
                       friction_loss_of(*coupling.box_joint, coupling.joint->kind);
    }
    for (int index = 0; index < std::ssize(members_); ++index) {
        Island& island = islands[sets.find(index)];
        const b2Body& box = *members_[index].box;
        if (island.joints == 0) continue;
        island.debt += gain_of(members_[index]);
        island.kinetic += kinetic_energy_of(box, box.GetLinearVelocity(), box.GetAngularVelocity());
        island.mass += box.GetMass();
        island.momentum += box.GetMass() * box.GetLinearVelocity();
    }
    for (Island& island : islands) settle(island);
    for (const Coupling& coupling : couplings_) {
        const Island& island = islands[sets.find(coupling.member)];
        coupling.joint->energy_debt =
            island.shares > 0 ? static_cast<float>(island.debt * share_of(coupling) / island.shares) : 0;
    }
    for (int index = 0; index < std::ssize(members_); ++index) {
        const Island& island = islands[sets.find(index)];
        b2Body& box = *members_[index].box;
        if (island.scale == 1 || !box.IsAwake()) continue;
        box.SetLinearVelocity(island.drift + island.scale * (box.GetLinearVelocity() - island.drift));
        box.SetAngularVelocity(island.scale * box.GetAngularVelocity());
    }
}

}  // namespace scree
