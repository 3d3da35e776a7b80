#include "bodies/joints/whole_turns.hpp"

#include <cmath>

namespace scree {
namespace {

/// 2π, rounded to a multiple of 2⁻¹⁶. Adding a few of these to a joint's angle and taking them away again is
/// exact after the first time, so a weld that spins for days does not creep.
constexpr float whole_turn = 411'775.0F / 65'536;

/// The part of the angle of a body that is about to be dropped. It is 0 for a null body.
float whole_turns_of(const Body* body) {
    return body != nullptr && body->awake ? std::trunc(body->motion.angle / whole_turn) * whole_turn : 0;
}

/// Whether a joint holds its sides at an angle, or within a range of angles. A free hinge does not, and its own
/// angle would grow without bound if it counted the turns.
bool counts_turns(const Joint& joint) {
    return is_hinge(joint.kind) ? joint.settings.limits.has_value() : !has_separate_ends(joint.kind);
}

}  // namespace

void drop_whole_turns(BodyState& rigid) {
    for (Joint& joint : rigid.joints)
        if (counts_turns(joint))
            joint.angle -= whole_turns_of(rigid.find_body(joint.first.body)) -
                           whole_turns_of(rigid.find_body(joint.second.body));
    for (Body& body : rigid.bodies) {
        const float turns = whole_turns_of(&body);
        for (float* angle : {&body.motion.angle, &body.placement.angle, &body.sleep.angle}) *angle -= turns;
    }
}

}  // namespace scree
