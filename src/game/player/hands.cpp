#include "game/player/hands.hpp"

#include <algorithm>
#include <utility>

#include "game/player/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::player;

/// Returns the player's body, or null if there is no living player.
const Body* able_player(const World& world, PersonId person) {
    const std::optional<Vitals>& vitals = world.people[person].vitals;
    return vitals && vitals->is_alive() ? world.player(person) : nullptr;
}

/// Returns the unit direction of a throw or a spray: ahead and 25° up. The up and down keys tilt it by 40°.
Vec2 aim_of(const Steering& steering, int facing) {
    const int tilt = steering.direction.y + steering.shifted.y;
    return rotated({static_cast<float>(facing), 0},
                   static_cast<float>(facing * (tilt * 40 - 25)) * radians_per_degree);
}

std::optional<Anchor> load_within_reach(const World& world, const Body& player, int facing) {
    const Rect box = player.footprint;
    for (int ahead = 0; ahead < arm_reach; ++ahead) {
        for (int y = box.top; y < box.bottom; ++y) {
            const Anchor anchor =
                anchor_at(world, world, {facing > 0 ? box.right + ahead : box.left - 1 - ahead, y}, player.id);
            const Body* body = world.find_body(anchor.body);
            if (body != nullptr && !body->is_frozen && body->mass <= heaviest_load * player.mass) return anchor;
        }
    }
    return std::nullopt;
}

}  // namespace

void hold_up_carried(World& world, PersonId person) {
    std::optional<Vitals>& vitals = world.people[person].vitals;
    if (!vitals || !vitals->carried) return;
    const Body* player = able_player(world, person);
    Body* load = world.find_body(vitals->carried->body);
    if (player == nullptr || load == nullptr || load->is_frozen) return vitals->carried.reset();

    const float clearance = static_cast<float>(player->footprint.height() + load->footprint.height()) / 2 + 2;
    Vec2 gap = player->center_in_world() - Vec2{0, clearance} - load->center_in_world();
    if (length(gap) > longest_hold + length(to_vec(load->footprint.size()))) return vitals->carried.reset();
    // The load is raised before it is moved sideways, or it would be pulled through the player.
    if (gap.y < -3) gap.x = 0;
    const Vec2 approach = gap * std::min(0.4F, lifting_speed / std::max(length(gap), 1.0F));
    load->wake();
    load->motion.velocity = player->motion.velocity + approach - Vec2{0, gravity};
    load->motion.spin *= 0.5F;
}

void carry_or_throw(World& world, PersonId person) {
    const Body* player = able_player(world, person);
    if (player == nullptr) return;
    Vitals& vitals = world.people[person].vitals.value();
    const std::optional<Anchor> held = std::exchange(vitals.carried, std::nullopt);
    if (!held) {
        vitals.carried = load_within_reach(world, *player, vitals.facing);
        vitals.is_steady = false;
    } else if (Body* load = world.find_body(held->body); load != nullptr && !load->is_frozen) {
        const float speed = throwing_speed / (1 + load->mass / (heaviest_load * player->mass));
        load->motion.velocity =
            player->motion.velocity + aim_of(world.people[person].steering, vitals.facing) * speed;
    }
}

void spray(World& world, PersonId person, MaterialId id, Random random) {
    const Body* player = able_player(world, person);
    if (player == nullptr || id == empty_id || !has_space(world.particles)) return;
    const int facing = world.people[person].vitals.value().facing;
    const Rect box = player->footprint;
    const Point hand{facing > 0 ? box.right + 1 : box.left - 2, box.top + box.height() / 3};
    for (const Point cell : {hand, hand - Point{facing, 0}})
        if (!world.grid.bounds().contains(cell) || world.materials->bands().is_fixed(world.grid.material(cell)))
            return;
    const Vec2 scatter{random.between(-0.25F, 0.25F), random.between(-0.25F, 0.25F)};
    launch(world.particles, {world.materials->make(id, random), center_of(hand),
                             player->motion.velocity +
                                 aim_of(world.people[person].steering, facing) * spraying_speed + scatter});
}

}  // namespace scree
