// The commands that move, freeze and remove a selected body.

#include <set>
#include <utility>

#include "bodies/editing/making.hpp"
#include "bodies/grid/exchange.hpp"
#include "bodies/grid/ground.hpp"
#include "bodies/grid/rasterizing.hpp"
#include "bodies/joints/joining.hpp"
#include "scree/bodies/bodies.hpp"

namespace scree {
namespace {

/// The ids of a body and of all that hinges, pistons and welds fasten to it.
std::set<int> fastened_to(const BodyState& rigid, int id) {
    std::set<int> group{id};
    for (std::size_t known = 0; std::exchange(known, group.size()) != group.size();)
        for (const Joint& joint : rigid.joints)
            if (!has_separate_ends(joint.kind) && joint.second.on_body() &&
                (group.contains(joint.first.body) || group.contains(joint.second.body)))
                group.insert({joint.first.body, joint.second.body});
    return group;
}

/// A rigid transform: a rotation by `turn` about `from`, and then a translation of that point to `to`.
struct Shift {
    Vec2 from;
    Vec2 to;
    float turn = 0;

    Vec2 operator()(Vec2 point) const { return to + rotated(point - from, turn); }
    Motion operator()(const Motion& motion) const { return {(*this)(motion.position), motion.angle + turn}; }
};

/// Whether a body fits at its shifted pose. Colliders cut corners, so a body at rest may have a few atoms in
/// the ground. That many are allowed, so that it can still be slid along the ground.
bool has_room(const Matter& matter, const Body& body, const Shift& shift) {
    const Motion motion = shift(body.motion);
    const Vec2 turn = direction_at(motion.angle);
    int blocked = 0;
    body.slots.bounds().for_each([&](Point local) {
        const Point cell = cell_at(motion.position + rotated(to_vec(local - body.placement.pivot), turn));
        if (has_atom(body.slots[local]) && (!matter.grid.bounds().contains(cell) || matter.is_barrier(cell)))
            ++blocked;
    });
    constexpr int atoms_per_blocked = 50;
    return blocked <= std::min(body.hidden_count, body.atom_count / atoms_per_blocked);
}

/// Moves the joints that fasten a group to the terrain or the air along with the group. Ropes and springs stay
/// tied where they are, and a rope is lengthened if necessary.
void move_mounts(BodyAccess& world, const std::set<int>& group, const Shift& shift) {
    for (Joint& joint : world.rigid.joints) {
        if (joint.kind == JointKind::Rope &&
            (group.contains(joint.first.body) || group.contains(joint.second.body)))
            joint.length = std::max(joint.length, length(world.rigid.position_of(joint.first) -
                                                         world.rigid.position_of(joint.second)));
        if (is_tether(joint.kind) || joint.second.on_body() || !group.contains(joint.first.body)) continue;
        const Vec2 base = shift(world.rigid.base_of(joint));
        joint.second = {Anchor::fixed_point, world.grid.bounds().clamp(cell_at(base))};
        joint.pivot_on_second = base - center_of(joint.second.cell);
        joint.axis = rotated(joint.axis, shift.turn);
        joint.axis = joint.axis * (1 / length(joint.axis));
        joint.angle += shift.turn;
    }
}

/// Wakes the bodies near one that is being changed, since any that rest on it would be left in the air.
void wake_around(BodyState& rigid, const Body& body) {
    for (Body& other : rigid.bodies)
        if (other.footprint.overlaps(body.footprint.grown(Body::sensing_distance))) other.wake();
}

}  // namespace

void Bodies::arrange(int body_id, Vec2 center, float angle) {
    const Body* chosen = world_.rigid.find_body(body_id);
    if (chosen == nullptr || !world_.grid.bounds().contains(cell_at(center))) return;
    const float turn =
        chosen->is_player ? 0 : std::remainder(angle - chosen->motion.angle, 360 * radians_per_degree);
    const Shift shift{chosen->center_in_world(), center, turn};
    const std::set<int> group = fastened_to(world_.rigid, body_id);
    const bool fits = std::ranges::all_of(
        group, [&](int id) { return has_room(world_.matter, *world_.rigid.find_body(id), shift); });

    drop_physics();
    for (const int id : group) {
        Body& body = *world_.rigid.find_body(id);
        wake_around(world_.rigid, body);
        body.motion = fits ? shift(body.motion) : Motion{body.motion.position, body.motion.angle};
        if (!fits || placement_for(body) == body.placement) continue;
        lift(world_.matter, body);
        body.place(placement_for(body));
    }
    if (fits) move_mounts(world_, group, shift);
    ground_->refresh();
    rasterize_bodies(world_, *ground_, [&](const Body& body) { return group.contains(body.id); }, workers_);
}

void Bodies::freeze(int body_id, bool is_frozen) {
    Body* body = world_.rigid.find_body(body_id);
    if (body == nullptr || body->is_player) return;
    drop_physics();
    body->is_frozen = is_frozen;
    body->awake = body->is_wake_pending = false;
    body->motion = {body->motion.position, body->motion.angle};
    wake_around(world_.rigid, *body);
    for (Person& person : world_.people)
        if (person.grip && person.grip->anchor.body == body_id) person.grip.reset();
}

void Bodies::remove(int body_id) {
    Body* body = world_.rigid.find_body(body_id);
    if (body == nullptr) return;
    wake_around(world_.rigid, *body);
    if (body->is_player) world_.person_of(*body).vitals.reset();
    lift(world_.matter, *body);
    std::erase_if(world_.rigid.bodies, [&](const Body& each) { return each.id == body_id; });
    drop_broken_anchors(world_);
    drop_physics();
}

}  // namespace scree
