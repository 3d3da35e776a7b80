#include "bodies/joints/joints.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "bodies/joints/joint_kinds.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::joints;

/// Returns the mass ratio of the group that is jointed to `start`: the heaviest body in it or touching it, over
/// the lightest body in it.
float load_on_group(const b2Body& start, std::set<const b2Body*>& seen) {
    float lightest = start.GetMass();
    float heaviest = 0;
    int count = 0;
    for (std::vector pending{&start}; !pending.empty(); ++count) {
        const b2Body& member = *pending.back();
        pending.pop_back();
        lightest = std::min(lightest, member.GetMass());
        heaviest = std::max(heaviest, member.GetMass());
        for (const b2ContactEdge* edge = member.GetContactList(); edge != nullptr; edge = edge->next)
            heaviest = std::max(heaviest, edge->other->GetMass());
        for (const b2JointEdge* edge = member.GetJointList(); edge != nullptr; edge = edge->next)
            if (edge->other->GetType() == b2_dynamicBody && seen.insert(edge->other).second)
                pending.push_back(edge->other);
    }
    // Each further body adds one, because a chain also carries its own links.
    return heaviest / lightest + static_cast<float>(count - 1);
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
    if (hand_.joint != nullptr &&
        (!world_.rigid.grip ||
         hand_.bodies != std::pair(world_.rigid.grip->anchor.body, world_.rigid.grip->id)))
        box_world_.DestroyJoint(std::exchange(hand_.joint, nullptr));
}

void Joints::add_new(int substeps) {
    for (const Joint& joint : world_.rigid.joints) {
        Link& link = links_[joint.id];
        if (link.joint == nullptr)
            link = {&create(joint, 1 / static_cast<float>(substeps)), {joint.first.body, joint.second.body}};
        drive_box_joint(*link.joint, world_, joint);
    }
    if (world_.rigid.grip) follow_grip();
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

void Joints::follow_grip() {
    const Grip& grip = world_.rigid.grip.value();
    b2Body& held = box_of(grip.anchor);
    if (hand_.joint == nullptr) {
        b2MouseJointDef hand;
        hand.bodyA = &ground_;
        hand.bodyB = &held;
        hand.collideConnected = true;
        hand.target = held.GetWorldPoint(point_of(grip.anchor));
        hand.maxForce = hand_strength * held.GetMass() * units::box_gravity;
        b2LinearStiffness(hand.stiffness, hand.damping, hand_hertz, hand_damping_ratio, hand.bodyA, hand.bodyB);
        hand_ = {box_world_.CreateJoint(&hand), {grip.anchor.body, grip.id}};
    }
    dynamic_cast<b2MouseJoint&>(*hand_.joint).SetTarget(units::to_box(grip.target));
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
