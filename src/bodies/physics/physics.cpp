#include "bodies/physics/physics.hpp"

#include <algorithm>
#include <utility>

#include "bodies/grid/walls.hpp"
#include "bodies/joints/energy_limiter.hpp"
#include "bodies/joints/joint_kinds.hpp"
#include "bodies/joints/whole_turns.hpp"
#include "bodies/physics/added_mass.hpp"
#include "bodies/physics/contacts.hpp"
#include "bodies/physics/fixtures.hpp"
#include "bodies/physics/sleep.hpp"
#include "bodies/physics/squeezing.hpp"
#include "bodies/physics/trapped_liquid.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::solver;

Motion motion_of(const b2Body& box) {
    return {units::from_box(box.GetPosition()), box.GetAngle(),
            units::from_box(box.GetLinearVelocity(), units::speed),
            box.GetAngularVelocity() / ticks_per_second};
}

/// Passes to Box2D the change in velocity that the grid has given a body. The change is applied as a force over
/// the whole tick, as gravity is. As an impulse it would make a floating body creep upward when there are
/// substeps. Returns the force and the torque.
AppliedLoad hand_over(Body& body, b2Body& box) {
    if (std::exchange(body.is_wake_pending, false)) box.SetAwake(true);
    if (!body.awake) return {};
    const Motion known = motion_of(box);
    const Vec2 velocity =
        body.motion.velocity * (fastest_body / std::max(length(body.motion.velocity), fastest_body));
    const float spin = std::clamp(body.motion.spin, -fastest_spin, fastest_spin);
    const AppliedLoad load{
        units::to_box(velocity - known.velocity, units::speed * ticks_per_second * box.GetMass()),
        (spin - known.spin) * ticks_per_second * ticks_per_second * units::central_inertia_of(box)};
    box.ApplyForceToCenter(load.force, false);
    box.ApplyTorque(load.torque, false);
    return load;
}

/// Tells Box2D of a motion that has been corrected since its step.
void impose_motion(Body& body, b2Body& box) {
    if (const Motion known = motion_of(box);
        known.position == body.motion.position && known.angle == body.motion.angle &&
        known.velocity == body.motion.velocity && known.spin == body.motion.spin)
        return;
    box.SetTransform(units::to_box(body.motion.position), body.motion.angle);
    box.SetLinearVelocity(units::to_box(body.motion.velocity, units::speed));
    box.SetAngularVelocity(body.motion.spin * ticks_per_second);
    body.motion = motion_of(box);
}

/// Measures the velocity that contacts, joints and cargo added in this tick, as the estimate for the next. The
/// estimate can only about double in each tick, because an impact is over in one tick and will not repeat.
/// Box2D's body was `inertia_ratio` times as heavy as the bare one, to which the estimate applies.
void note_support(Body& body, Vec2 center_before, float inertia_ratio) {
    const std::optional<Motion> unsupported = std::exchange(body.unsupported, std::nullopt);
    if (!unsupported || !body.awake) return;
    // The gain is measured from the distance moved, because Box2D holds a wedged body in place without clearing
    // its velocity.
    const Vec2 gain =
        (body.center_in_world() - center_before - unsupported->velocity - Vec2{0, gravity}) * inertia_ratio;
    const float most = 2 * length(body.support) + gravity;
    body.support = gain * (most / std::max(most, length(gain)));
    const float most_spin = 2 * std::abs(body.support_spin) + gravity * std::sqrt(body.mass / body.inertia);
    body.support_spin =
        std::clamp((body.motion.spin - unsupported->spin) * inertia_ratio, -most_spin, most_spin);
}

}  // namespace

Physics::Physics(BodyAccess& world)
    : world_(world),
      box_world_({0, units::box_gravity}),
      contact_listener_(world, box_world_),
      terrain_(box_world_, world.grid),
      joints_(world, box_world_, boxes_, terrain_.body()) {
    box_world_.SetAutoClearForces(false);
    // Box2D scales warm-start impulses by the length of its last step, so it must have taken one.
    box_world_.Step(1 / ticks_per_second, 0, 0);
}

void Physics::resume() {
    drop_whole_turns(world_.rigid);
    synchronize();
    contact_listener_.survey();
    for (const Contact& gone : restore_impulses(box_world_, std::exchange(world_.rigid.contacts, {})))
        for (const int id : gone.bodies)
            if (Body* body = world_.rigid.find_body(id);
                body != nullptr && !body->awake && gone.normal_impulse > 0)
                body->wake();
    for (const Body& body : world_.rigid.bodies)
        if (!body.awake) boxes_.at(body.id)->SetAwake(false);
}

std::vector<Contact> Physics::contacts() const {
    return contacts_of(box_world_, substeps_);
}

std::vector<Contact> Physics::loaded_contacts() const {
    // Box2D's own list has every pair of shapes that are near each other, and is slow to go through.
    std::vector<Contact> contacts;
    const auto is_awake = [&](int id) {
        const auto found = boxes_.find(id);
        return found != boxes_.end() && found->second->IsAwake();
    };
    std::ranges::copy_if(contact_listener_.solved(), std::back_inserter(contacts), [&](const Contact& each) {
        return is_awake(each.bodies[1]) || is_awake(each.bodies[0]);
    });
    for (const auto& [id, box] : boxes_)
        if (!box->IsAwake()) add_resting_contacts(*box, substeps_, contacts);
    return contacts;
}

void Physics::synchronize() {
    surfaces_.synchronize(world_.rigid);
    joints_.drop_outdated();
    std::erase_if(boxes_, [&](const auto& entry) {
        if (world_.rigid.find_body(entry.first) != nullptr) return false;
        box_world_.DestroyBody(entry.second);
        return true;
    });
    for (const Body& body : world_.rigid.bodies)
        if (!boxes_.contains(body.id))
            boxes_[body.id] = create_box_body(box_world_, body, world_.is_living_player(body));
    joints_.add_new(substeps_);
}

/// Chooses the number of substeps from the loads on chains and stacks. Box2D's solver passes a load along one
/// link at a time, and a light link passes little, so a chain stretches and a tall stack buckles. Shorter steps
/// mend that far better than more iterations do.
int Physics::substeps_needed() const {
    const int size = static_cast<int>(boxes_.size()) + box_world_.GetContactCount();
    const int for_joints = 1 + static_cast<int>(joints_.greatest_load() / load_per_substep);
    const int most_for_stacks = std::min(most_substeps_of_stacks, stack_budget / size);
    float squeeze = 0;
    for (const Body& body : world_.rigid.bodies)
        if (body.awake && most_for_stacks > 1) squeeze = std::max(squeeze, squeeze_on(body));
    const auto for_stacks =
        static_cast<int>(std::min(1 + squeeze / squeeze_per_substep, static_cast<float>(most_for_stacks)));
    return std::max({1, for_stacks, std::min({for_joints, substep_budget / size, most_substeps})});
}

/// When the length of a substep changes, Box2D scales its warm-start impulses to match, but only in the islands
/// that it solves. This scales the others. Without it, a machine that slept through such changes would be
/// thrown apart by its old impulses when it woke.
void Physics::scale_sleeping_impulses(float factor) {
    const auto has_slept = [&](const b2Body* box) {
        const Body* body = world_.rigid.find_body(units::id_of(*box));
        return body == nullptr || (!body->awake && !box->IsAwake());
    };
    for (const Joint& joint : world_.rigid.joints)
        if (b2Joint& box_joint = joints_.box_joint_of(joint);
            has_slept(box_joint.GetBodyA()) && has_slept(box_joint.GetBodyB()))
            scale_impulses(box_joint, joint.kind, factor);
    for (b2Contact* each = box_world_.GetContactList(); each != nullptr; each = each->GetNext()) {
        if (!has_slept(each->GetFixtureA()->GetBody()) || !has_slept(each->GetFixtureB()->GetBody())) continue;
        for (b2ManifoldPoint& point : std::span(each->GetManifold()->points, each->GetManifold()->pointCount)) {
            point.normalImpulse *= factor;
            point.tangentImpulse *= factor;
        }
    }
}

void Physics::step(Ground& ground) {
    assert(boxes_.size() == world_.rigid.bodies.size());
    auto box = boxes_.begin();
    {
        const AddedMass added_mass(world_, boxes_);
        std::vector<AppliedLoad> loads;
        loads.reserve(boxes_.size());
        for (Body& body : world_.rigid.bodies) loads.push_back(hand_over(body, *(box++)->second));

        blades_ = find_blades(world_, ground, boxes_);
        int last_substeps = std::exchange(substeps_, substeps_needed());
        const MassScaling scaling(world_.rigid, boxes_, last_substeps);
        EnergyLimiter limiter(world_, box_world_, boxes_, joints_, loads, substeps_);
        const auto before_substep = [&] {
            joints_.align_gears();
            limiter.begin_substep();
        };
        const auto after_substep = [&] {
            limiter.end_substep();
            if (const int before = std::exchange(last_substeps, substeps_); before != substeps_)
                scale_sleeping_impulses(static_cast<float>(before) / static_cast<float>(substeps_));
        };
        contact_listener_.step(
            substeps_,
            {PistonGuides(world_, box_world_, boxes_, terrain_.body()),
             Ploughs(blades_, box_world_, boxes_, terrain_.body()), Conveyors(world_, boxes_, surfaces_)},
            before_substep, after_substep);
    }
    box_world_.ClearForces();
    joints_.store_impulses(substeps_);
    sleep_slow_islands(world_.rigid, boxes_);
    std::vector<Motion> starts;
    box = boxes_.begin();
    for (auto coupling = world_.hand_over.couplings.begin(); Body & body : world_.rigid.bodies) {
        const b2Body& stepped = *(box++)->second;
        const Vec2 center_before = body.center_in_world();
        starts.push_back(std::exchange(body.motion, motion_of(stepped)));
        body.awake = stepped.IsAwake();
        note_support(body, center_before, (coupling++)->inertia_ratio);
    }
    keep_trapped_volumes(world_, starts);
    box = boxes_.begin();
    for (std::size_t index = 0; index < starts.size(); ++index) {
        Body& body = world_.rigid.bodies[index];
        stop_at_walls(body, starts[index]);
        impose_motion(body, *(box++)->second);
        update_sleep_timer(body);
    }
}

/// Undoes a body's step if it carried the body's `central_slot` through a wall or far out of a closed world.
/// This is the last guard against tunneling, whatever Box2D makes of a crush, a tangle or a sliver.
void Physics::stop_at_walls(Body& body, const Motion& before) const {
    const Vec2 start =
        before.position + rotated(to_vec(body.central_slot - body.placement.pivot), before.angle);
    const Vec2 end = body.position_of(body.central_slot);
    const bool escapes =
        world_.grid.edges() == Edges::Closed && !world_.grid.bounds().grown(chunk_size).contains(cell_at(end));
    // The test looks a little past the end of the move, because a point exactly on a wall's spine would be on
    // neither side.
    constexpr float clearance = 0.25F;
    const Vec2 ahead = start == end ? end : end + (end - start) * (clearance / length(end - start));
    if (escapes ||
        (start != end && crosses_wall(world_.matter, start, ahead) && !is_within_wall(world_.matter, start)))
        body.motion = {before.position, before.angle};
}

bool Physics::is_supported(const Body& body) const {
    const b2Body* box = boxes_.at(body.id);
    for (const b2ContactEdge* edge = box->GetContactList(); edge != nullptr; edge = edge->next) {
        if (!edge->contact->IsTouching()) continue;
        b2WorldManifold manifold;
        edge->contact->GetWorldManifold(&manifold);
        const float downward =
            edge->contact->GetFixtureA()->GetBody() == box ? manifold.normal.y : -manifold.normal.y;
        if (downward > tuning::walking::least_support) return true;
    }
    return false;
}

float Physics::squeeze_on(const Body& body) const {
    const auto box = boxes_.find(body.id);
    if (box == boxes_.end()) return 0;
    return squeezing_force(*box->second, substeps_) / body.mass;
}

}  // namespace scree
