#include "bodies/physics/walking.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::walking;

void approach(float& speed, float wanted, float most_change) {
    speed += std::clamp(wanted - speed, -most_change, most_change);
}

/// Returns the height of the ground just ahead of the player, in cells above the feet.
int step_ahead(const Matter& matter, const Body& player, Ground& ground, int direction) {
    const Rect box = player.footprint;
    int height = 0;
    for (int y = box.bottom - 1; y >= box.top; --y) {
        const Point cell{direction > 0 ? box.right : box.left - 1, y};
        if (!matter.grid.bounds().contains(cell)) continue;
        if (matter.grid.is_owned(cell) || ground.footing(cell) == Footing::Grounded) height = box.bottom - y;
    }
    return height;
}

}  // namespace

void steer_player(const BodyAccess& world, Body& player, Ground& ground, bool supported, float displaced) {
    const Point steering = world.person_of(player).steering.direction;
    if (steering != here) player.wake();
    if (!player.awake) return;
    Vec2& velocity = player.motion.velocity;
    const Vec2 wanted = to_vec(steering);

    const int step = steering.x == 0 ? 0 : step_ahead(world.matter, player, ground, steering.x);
    const float climbing_speed = std::sqrt(2 * gravity * static_cast<float>(step + 1));
    // A swimmer who can reach the top of the bank hauls out onto it.
    if (displaced > 0 && steering.y < 0 && step > 0 && step < player.footprint.height()) {
        velocity = {wanted.x * swimming_speed, -climbing_speed};
        return;
    }
    if (!supported && displaced > player.mass / 2) {
        if (steering.x != 0) approach(velocity.x, wanted.x * swimming_speed, swimming_acceleration);
        // At the surface, swimming upward becomes a jump, so that the player can reach the bank.
        const bool at_surface = displaced < player.mass * 1.02F && steering.y < 0;
        if (steering.y != 0)
            approach(velocity.y, wanted.y * (at_surface ? jumping_speed : swimming_speed),
                     at_surface ? ground_acceleration : swimming_acceleration);
        return;
    }
    if (!supported) return approach(velocity.x, wanted.x * walking_speed, air_control);

    approach(velocity.x, wanted.x * walking_speed, ground_acceleration);
    if (steering.y < 0)
        velocity.y = -jumping_speed;
    else if (step > 1 && step <= highest_climb)
        velocity.y = std::min(velocity.y, -climbing_speed);
    else if (steering.x == 0)
        velocity.y = std::min(velocity.y, 0.0F) -
                     gravity * 0.98F;  // the player has no friction to stand on a slope with
}

}  // namespace scree
