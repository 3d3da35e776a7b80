#include "bodies/joints/joints.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "bodies/joints/drives.hpp"
#include "bodies/joints/joint_kinds.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::joints;

/// Returns the least mass that a body shows to any of its joints. At a distance r from its center a body gives
/// way as a mass of m / (1 + m r² / I) does, which is m / 4 at the end of a rod. That much counts as the whole
/// mass, so only a pivot that lies beyond the body makes it lighter.
float mass_at_joints(const b2Body& box) {
    constexpr float end_of_rod = 4;
    const float inertia = units::central_inertia_of(box);
    float give = end_of_rod;
    for (const b2JointEdge* edge = box.GetJointList(); edge != nullptr && inertia > 0; edge = edge->next)
        if (edge->joint->GetType() != e_distanceJoint)
            give = std::max(give, 1 + box.GetMass() *
                                          b2DistanceSquared(edge->joint->GetAnchorB(), box.GetWorldCenter()) /
                                          inertia);
    return box.GetMass() * (end_of_rod / give);
}

/// Returns the mass ratio of the group that is jointed to `start`: the heaviest body in it or touching it, over
/// the lightest body in it.
float load_on_group(const b2Body& start, std::set<const b2Body*>& seen) {
    float lightest = start.GetMass();
    float heaviest = 0;
    int count = 0;
    float welds = 0;
    for (std::vector pending{&start}; !pending.empty(); ++count) {
        const b2Body& member = *pending.back();
        pending.pop_back();
        lightest = std::min(lightest, mass_at_joints(member));
        heaviest = std::max(heaviest, member.GetMass());
        for (const b2ContactEdge* edge = member.GetContactList(); edge != nullptr; edge = edge->next)
            heaviest = std::max(heaviest, edge->other->GetMass());
        for (const b2JointEdge* edge = member.GetJointList(); edge != nullptr; edge = edge->next) {
            if (edge->other->GetType() == b2_dynamicBody && seen.insert(edge->other).second)
                pending.push_back(edge->other);
            if (edge->joint->GetType() == e_weldJoint && edge->joint->GetBodyB() == &member) ++welds;
        }
    }
    // Each further body adds one, because a chain also carries its own links.
    return heaviest / lightest + static_cast<float>(count - 1) + tuning::solver::load_per_weld * welds * welds;
}

}  // namespace

b2Body& Joints::box_of(const Anchor& anchor) const {
    return anchor.on_body() ? *boxes_.at(anchor.body) : ground_;
}

b2Vec2 Joints::point_of(const Anchor& anchor) const {
    const Body* body = world_.rigid.find_body(anchor.body);
    return units::to_box(body != nullptr ? to_vec(anchor.cell - body->placement.pivot)
                                         : center_of(anchor.cell));
}

void Joints::drop_outdated() {
    std::erase_if(links_, [&](const auto& entry) {
        const auto joint = std::ranges::lower_bound(world_.rigid.joints, entry.first, {}, &Joint::id);
        const bool kept = joint != world_.rigid.joints.end() && joint->id == entry.first &&
                          entry.second.bodies == std::pair(joint->first.body, joint->second.body);
        if (!kept) box_world_.DestroyJoint(entry.second.joint);
        return !kept;
    });
    std::erase_if(hands_, [&](const auto& entry) {
        const bool kept = std::ranges::any_of(world_.people, [&](const Person& person) {
            return person.grip && person.grip->id == entry.first &&
                   person.grip->anchor.body == entry.second.bodies.first;
        });
        if (!kept) box_world_.DestroyJoint(entry.second.joint);
        return !kept;
    });
}

void Joints::add_new(int substeps) {
    gears_.clear();
    for (const Joint& joint : world_.rigid.joints) {
        Link& link = links_[joint.id];
        if (link.joint == nullptr)
            link = {&create(joint, 1 / static_cast<float>(substeps)), {joint.first.body, joint.second.body}};
        drive_box_joint(*link.joint, world_, joint);
        if (joint.kind == JointKind::Gear)
            gears_.emplace_back(*link.joint, world_.rigid, joint, is_switched_on(world_, joint));
    }
    for (const Person& person : world_.people)
        if (person.grip) follow(*person.grip);
}

void Joints::align_gears() const {
    for (const GearConstraint& gear : gears_) gear.align();
}

b2Joint& Joints::create(const Joint& joint, float share_of_tick) {
    assert(joint.first.on_body() && joint.first.body != joint.second.body);
    const JointEnds ends{box_of(joint.first), box_of(joint.second), point_of(joint.first),
                         point_of(joint.second) + units::to_box(joint.pivot_on_second)};
    ends.first.SetAwake(true);
    return create_box_joint(box_world_, world_.rigid, joint, ends, share_of_tick);
}

void Joints::store_impulses(int substeps) const {
    for (Joint& joint : world_.rigid.joints)
        read_box_joint(*links_.at(joint.id).joint, world_.rigid, joint, static_cast<float>(substeps));
}

void Joints::follow(const Grip& grip) {
    Link& link = hands_[grip.id];
    b2Body& held = box_of(grip.anchor);
    if (link.joint == nullptr) {
        b2MouseJointDef hand;
        hand.bodyA = &ground_;
        hand.bodyB = &held;
        hand.collideConnected = true;
        hand.target = held.GetWorldPoint(point_of(grip.anchor));
        hand.maxForce = hand_strength * held.GetMass() * units::box_gravity;
        b2LinearStiffness(hand.stiffness, hand.damping, hand_hertz, hand_damping_ratio, hand.bodyA, hand.bodyB);
        link = {box_world_.CreateJoint(&hand), {grip.anchor.body, 0}};
    }
    dynamic_cast<b2MouseJoint&>(*link.joint).SetTarget(units::to_box(grip.target));
}

float Joints::greatest_load() const {
    float greatest = 0;
    std::set<const b2Body*> seen;
    for (const auto& [id, link] : links_)
        if (const b2Body* body = link.joint->GetBodyB(); body->IsAwake() && seen.insert(body).second)
            greatest = std::max(greatest, load_on_group(*body, seen));
    return greatest;
}

}  // namespace scree
