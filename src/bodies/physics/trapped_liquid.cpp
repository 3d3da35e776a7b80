#include "bodies/physics/trapped_liquid.hpp"

namespace scree {
namespace {

/// Returns the change in a body's velocity from an impulse, which is the impulse times the inverse mass matrix.
Twist response_of(const Body& body, Twist push) {
    if (!body.awake) return {};
    return {push.linear * (1 / body.mass), body.is_player ? 0 : push.angular / body.inertia};
}

Twist displacement_of(const Body& body, const Motion& start) {
    return {body.center_in_world() - start.position - rotated(body.center, start.angle),
            body.motion.angle - start.angle};
}

void displace(Body& body, Twist by) {
    const Vec2 center = body.center_in_world() + by.linear;
    body.motion.angle += by.angular;
    body.motion.position = center - rotated(body.center, body.motion.angle);
}

}  // namespace

void keep_trapped_volumes(BodyAccess& world, std::span<const Motion> starts) {
    for (const TrappedLiquid& liquid : world.hand_over.trapped) {
        float compliance = 0;
        float gained = 0;
        float gaining = 0;
        for (const auto& [index, area] : liquid.walls) {
            const Body& body = world.rigid.bodies[index];
            compliance += dot(area, response_of(body, area));
            gained += dot(area, displacement_of(body, starts[index]));
            gaining += dot(area, {body.motion.velocity, body.motion.spin});
        }
        if (compliance <= 0) continue;
        for (const auto& [index, area] : liquid.walls) {
            Body& body = world.rigid.bodies[index];
            const Twist response = response_of(body, area) * (1 / compliance);
            displace(body, response * (liquid.missing_volume - gained));
            body.motion.velocity = body.motion.velocity - response.linear * gaining;
            body.motion.spin -= response.angular * gaining;
        }
    }
}

}  // namespace scree
