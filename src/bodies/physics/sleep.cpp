#include "bodies/physics/sleep.hpp"

#include <algorithm>
#include <set>

#include "bodies/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::sleep;

/// Takes all that touches or is joined to `start` out of `calm`.
void sleep_if_all_calm(b2Body& start, std::set<const b2Body*>& calm) {
    std::vector<b2Body*> group{&start};
    bool all_calm = true;
    const auto reach = [&](b2Body* other) {
        if (calm.erase(other) > 0)
            group.push_back(other);
        else if (other->GetType() == b2_dynamicBody && std::ranges::count(group, other) == 0)
            all_calm = false;
    };
    for (std::size_t next = 0; next < group.size();) {
        b2Body& member = *group[next++];
        for (b2ContactEdge* edge = member.GetContactList(); edge != nullptr; edge = edge->next)
            if (edge->contact->IsTouching()) reach(edge->other);
        for (b2JointEdge* edge = member.GetJointList(); edge != nullptr; edge = edge->next) reach(edge->other);
    }
    for (b2Body* member : group)
        if (all_calm) member->SetAwake(false);
}

}  // namespace

void sleep_calm_groups(const World& world, const BoxBodies& boxes) {
    std::set<const b2Body*> calm;
    auto box = boxes.begin();
    for (const Body& body : world.bodies) {
        const b2Body* each = (box++)->second;
        if (each->IsAwake() && body.calm.ticks >= ticks_to_settle) calm.insert(each);
    }
    for (const auto& [id, start] : boxes)
        if (calm.erase(start) > 0) sleep_if_all_calm(*start, calm);
}

void note_calm(Body& body) {
    Calm& calm = body.calm;
    const float turned = std::abs(body.motion.angle - calm.angle) * length(to_vec(body.slots.size())) / 2;
    const float way = length(body.motion.position - calm.position) + turned;
    const bool has_moved = way > leeway;
    if (!body.awake && calm.ticks > 0)
        calm.is_lodged = calm.grace_ticks > 0 && way < slowest_creep * static_cast<float>(calm.ticks);
    // One that is jammed is shifted about with no speed, which is no reason to stay awake.
    const bool is_restless = !body.awake || (has_moved && body.top_speed() > least_waking_speed);
    calm.ticks = is_restless ? 0 : calm.ticks + 1;
    if (has_moved || !body.awake) {
        calm.position = body.motion.position;
        calm.angle = body.motion.angle;
    }
}

}  // namespace scree
