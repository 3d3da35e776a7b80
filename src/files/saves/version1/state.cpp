#include "files/saves/version1/state.hpp"

#include "files/saves/version1/commands.hpp"

namespace scree::version1 {
namespace {

Particle read_particle(Stream& in, const Materials& materials) {
    return {.atom = materials.atom(in),
            .position = in.vector(),
            .velocity = in.vector(),
            .waited = in.within(0, largest_count)};
}

/// Skips the stored speed of one column of a pool's surface. The solver has no use for it, so such a pool
/// starts from rest.
int skip_current(Stream& in) {
    constexpr std::size_t size = 24;
    in.take(size);
    return 0;
}

Placement read_placement(Stream& in) {
    Placement placement{.pivot = in.point(), .origin = in.point(), .angle = in.real()};
    placement.quarter_turns = in.within(0, 3);
    placement.shear_x = in.real(1);
    placement.shear_y = in.real(1);
    return placement;
}

Body read_body(Stream& in, const Materials& materials) {
    Body body;
    body.id = in.within(1, largest_count);
    body.slots =
        in.raster([&] { return in.one_of({Slot::Outside, Slot::Pocket, Slot::InGrid, Slot::Hidden}); });
    body.atoms = in.raster([&] { return materials.atom(in); });
    body.placement = read_placement(in);
    body.motion = {.position = in.vector(), .angle = in.real(), .velocity = in.vector(), .spin = in.real()};
    for (bool* flag : {&body.awake, &body.is_player, &body.is_wake_pending, &body.damaged}) *flag = in.flag();
    in.take(8);  // skips two counts of the body's atoms
    body.mass = in.within(0.01F, 1e8F);
    body.inertia = in.within(0.001F, 1e15F);
    body.friction = in.within(0.0F, 2.0F);
    body.bounce = in.within(0.0F, 1.0F);
    body.center = in.vector();
    body.sleep = {.position = in.vector(), .angle = in.real(), .lift = in.real(1e12F)};
    body.sleep.ticks = in.within(0, largest_count);
    body.find_central_slot();
    return body;
}

Anchor read_anchor(Stream& in) {
    const int body = in.within(-1, largest_count);
    const int off_bodies = body == 0 ? Anchor::terrain : Anchor::fixed_point;
    return {.body = body > 0 ? body : off_bodies, .cell = in.point()};
}

Joint read_joint(Stream& in) {
    return {.id = in.within(1, largest_count),
            .kind = read_joint_kind(in),
            .first = read_anchor(in),
            .second = read_anchor(in),
            .pivot_on_second = in.vector(),
            .settings = {.speed = in.turn()},
            .length = in.within(0.0F, 1e5F)};
}

Contact read_contact(Stream& in) {
    return {.bodies = {in.number<int>(), in.number<int>()},
            .point = in.vector(),
            .normal_impulse = in.within(0.0F, 1e15F),
            .tangent_impulse = in.real(1e15F)};
}

}  // namespace

WorldState read_state(Stream& in, const Materials& materials) {
    WorldState state;
    state.seed = in.number<std::uint64_t>();
    state.tick = in.within<std::int64_t>(0, INT64_MAX / 2);
    state.schedule = read_schedule(in);
    state.particles = in.list([&] { return read_particle(in, materials); });
    in.list([&] { return skip_current(in); });
    state.blasts = in.list([&] { return read_blast(in); });
    state.bodies = in.list([&] { return read_body(in, materials); });
    state.joints = in.list([&] { return read_joint(in); });
    state.contacts = in.list([&] { return read_contact(in); });
    state.people.front().grip = in.optional(
        [&] { return Grip{.id = in.number<int>(), .anchor = read_anchor(in), .target = in.vector()}; });
    state.people.front().steering.direction = in.point();
    state.last_id = in.within(0, largest_count);
    state.cuts = in.list([&] { return in.point(); });
    // Format 1 could hold embers of the material "empty" as particles. They are dropped.
    std::erase_if(state.particles, [](const Particle& particle) { return particle.atom.material == empty_id; });
    return state;
}

}  // namespace scree::version1
