#include "bodies/physics/sleep.hpp"

#include <algorithm>
#include <set>

#include "bodies/physics/fixtures.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::sleep;

/// Puts the island around `start` to sleep if all its bodies are in `slow`, and removes from `slow` those that
/// it visits. An island is a group of bodies that touch or are jointed.
void sleep_island_if_slow(b2Body& start, std::set<const b2Body*>& slow) {
    std::vector<b2Body*> island{&start};
    bool are_all_slow = true;
    const auto reach = [&](b2Body* other) {
        if (slow.erase(other) > 0)
            island.push_back(other);
        else if (other->GetType() == b2_dynamicBody && std::ranges::count(island, other) == 0)
            are_all_slow = false;
    };
    for (std::size_t next = 0; next < island.size();) {
        b2Body& member = *island[next++];
        for (b2ContactEdge* edge = member.GetContactList(); edge != nullptr; edge = edge->next)
            // In a wedged heap, contacts come and go. So an awake body counts even if it is only very near, or
            // the heap's parts would keep waking one another.
            if (edge->contact->IsTouching() || edge->other->IsAwake()) reach(edge->other);
        for (b2JointEdge* edge = member.GetJointList(); edge != nullptr; edge = edge->next) reach(edge->other);
    }
    for (b2Body* member : island)
        if (are_all_slow) member->SetAwake(false);
}

}  // namespace

void sleep_slow_islands(const BodyState& rigid, const BoxBodies& boxes) {
    std::set<const b2Body*> slow;
    auto box = boxes.begin();
    for (const Body& body : rigid.bodies) {
        const b2Body* each = (box++)->second;
        if (each->IsAwake() && body.sleep.ticks >= ticks_to_settle) slow.insert(each);
    }
    for (const auto& [id, start] : boxes)
        if (slow.erase(start) > 0) sleep_island_if_slow(*start, slow);
}

void update_sleep_timer(Body& body) {
    SleepState& sleep = body.sleep;
    // A wet disc that only turns slowly has stayed in place. The liquid feels the corners of its cells, and may
    // otherwise roll it against a bank for ever.
    if (sleep.grace_ticks > 0 && body.awake && std::abs(body.motion.spin) < idle_spin && is_disc(body))
        sleep.angle = body.motion.angle;
    const float turned = std::abs(body.motion.angle - sleep.angle) * length(to_vec(body.slots.size())) / 2;
    const float way = length(body.motion.position - sleep.position) + turned;
    const bool has_moved = way > leeway;
    if (!body.awake && sleep.ticks > 0)
        sleep.is_lodged = sleep.grace_ticks > 0 && way < slowest_creep * static_cast<float>(sleep.ticks);
    // Box2D shifts a jammed body about without giving it speed. Such movement does not reset the timer.
    const bool is_restless = !body.awake || (has_moved && body.top_speed() > least_waking_speed);
    sleep.ticks = is_restless ? 0 : sleep.ticks + 1;
    if (has_moved || !body.awake) {
        sleep.position = body.motion.position;
        sleep.angle = body.motion.angle;
    }
}

}  // namespace scree
