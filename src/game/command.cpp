#include "scree/game/command.hpp"

#include "game/drawing.hpp"

namespace scree {
namespace {

void warm(const Warm& warm, World& world) {
    for_each_cell(warm.area, world.grid.bounds(), [&](Point cell) {
        Atom atom = world.grid.get(cell);
        if (atom.material == empty_id) return;
        atom.heat = world.materials->noticeable(atom.material, to_heat(to_celsius(atom.heat) + warm.degrees));
        world.grid.set(cell, atom);
    });
}

void push(const Push& push, World& world, Dice dice) {
    const Bands& bands = world.materials->bands();
    const Vec2 velocity = push.velocity;
    for_each_cell(push.area, world.grid.bounds(), [&](Point cell) {
        const MaterialId id = world.grid.material(cell);
        // Only some go at a time, or they would fly as a block.
        if (id == empty_id || bands.is_fixed(id) || !world.has_space_for_particles() || !dice.one_in(3)) return;
        const Vec2 scatter{dice.between(-0.2F, 0.2F), -dice.between(0, 0.4F)};
        world.launch({world.grid.get(cell), center_of(cell), velocity + scatter * length(velocity)});
        world.grid.set(cell, {});
    });
    for (Body& body : world.bodies) {
        const Point nearest = body.footprint.clamp(push.area.center);
        if (length(to_vec(nearest - push.area.center)) > static_cast<float>(push.area.radius)) continue;
        constexpr float share_of_slip = 0.2F;  // that each push takes away
        body.wake();
        body.motion.velocity = body.motion.velocity + (velocity - body.motion.velocity) * share_of_slip;
    }
}

void flip_switch(const Toggle& toggle, World& world) {
    if (!world.grid.bounds().contains(toggle.cell)) return;
    const Atom clicked = world.grid.get(toggle.cell);
    if ((*world.materials)[clicked.material].behavior != Behavior::Switch) return;
    const std::uint8_t on = clicked.extras.switched_on == 0 ? 1 : 0;
    for (std::vector<Point> pending{toggle.cell}; !pending.empty();) {
        const Point cell = pending.back();
        pending.pop_back();
        Atom atom = world.grid.get(cell);
        if (atom.material != clicked.material || atom.extras.switched_on == on) continue;
        atom.extras.switched_on = on;
        world.grid.set(cell, atom);
        for (const Point offset : eight_neighbors) pending.push_back(cell + offset);
    }
}

void clear_world(World& world, Bodies& bodies) {
    bodies.clear();
    for (const auto& chunk : world.grid.chunks()) {
        chunk->area().clipped_to(world.grid.bounds()).for_each([&](Point cell) {
            if (world.grid.material(cell) != empty_id) world.grid.set(cell, {});
        });
    }
    world.particles.clear();
    world.seals.clear();
    world.unlooked.clear();
    world.blasts.clear();
    world.cuts.clear();
    world.air = {.weather = world.air.weather};
}

struct Performer {
    World& world;
    Bodies& bodies;
    Dice dice;

    void operator()(const Draw& draw) const { paint(draw, world, bodies, dice); }
    void operator()(const Fill& fill) const { flood(fill, world, dice); }
    void operator()(const Paste& each) const { paste(each, world, bodies); }
    void operator()(const Warm& each) const { warm(each, world); }
    void operator()(const Push& each) const { push(each, world, dice); }
    void operator()(const Reschedule& each) const { world.schedule = each.schedule; }
    void operator()(const Gust& gust) const {
        if (world.grid.bounds().contains(gust.cell))
            (gust.gas != 0 ? world.air.puffs : world.air.gusts).push_back(gust);
    }
    void operator()(const Weather& weather) const {
        world.air.weather = weather;
        world.grid.mark_all_dirty();
        for (Body& body : world.bodies) body.wake();
    }
    void operator()(const Blast& blast) const {
        if (world.grid.bounds().contains(blast.center)) world.blasts.push_back(blast);
    }
    void operator()(const Toggle& toggle) const { flip_switch(toggle, world); }
    void operator()(const Clear& /*clear*/) const { clear_world(world, bodies); }
    void operator()(const Join& join) const {
        bodies.join({join.kind, nearby(join.first), nearby(join.second), join.speed, join.length});
    }
    void operator()(const Grab& grab) const { bodies.grab(nearby(grab.cell)); }
    void operator()(const LetGo& /*let_go*/) const { world.grip.reset(); }
    void operator()(const Steer& steer) const {
        world.steering = {sign(steer.direction.x), sign(steer.direction.y)};
    }
    void operator()(const Pull& pull) const {
        if (world.grip) world.grip->target = center_of(nearby(pull.cell));
    }

    /// Box2D loses its precision far from the world.
    Point nearby(Point cell) const { return world.grid.bounds().grown(1024).clamp(cell); }
};

}  // namespace

void apply(const Command& command, World& world, Bodies& bodies, Dice dice) {
    std::visit(Performer{world, bodies, dice}, command);
}

}  // namespace scree
