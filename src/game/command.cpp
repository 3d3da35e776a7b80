#include "scree/game/command.hpp"

namespace scree {
namespace {

/// What is painted under a cloner would fall away before the cloner had its turn to look.
void teach_cloners(World& world, Point cell, MaterialId material) {
    for (const Point offset : four_neighbors) {
        if ((*world.materials)[world.grid.material(cell + offset)].behavior != Behavior::Cloner) continue;
        Atom cloner = world.grid.get(cell + offset);
        if (cloner.memory == empty_id) cloner.memory = material;
        world.grid.set(cell + offset, cloner);
    }
}

void paint(const Draw& draw, World& world, Bodies& bodies, Dice dice) {
    const MaterialTable& materials = *world.materials;
    const Chance fill(draw.fill);
    const std::optional<Heat> heat =
        draw.temperature ? std::optional(to_heat(*draw.temperature)) : std::nullopt;
    std::vector<PlacedAtom> rigid;
    for (const Patch& patch : draw.patches) {
        const MaterialId material = materials.require(patch.material, {});
        for_each_cell(patch.shape, world.grid.bounds(), [&](Point cell) {
            const MaterialId old = world.grid.material(cell);
            if (old == empty_id && material == empty_id) return;
            const bool fluid = materials.bands().is_airy(old) || materials.bands().is_liquid(old);
            if (draw.over == Over::Fluids && (!fluid || old == material)) return;
            Dice cell_dice = dice.at(cell, Purpose::Paint);
            if (!cell_dice.roll(fill)) return;
            const Atom atom = materials.make(material, cell_dice, heat);
            if (draw.body && materials[material].is_solid()) return rigid.push_back({cell, atom});
            world.grid.set(cell, atom);
            if (materials[material].is_movable()) teach_cloners(world, cell, material);
        });
    }
    if (draw.body) bodies.add(rigid, *draw.body);
}

void flip_switch(const Toggle& toggle, World& world) {
    if (!world.grid.bounds().contains(toggle.cell)) return;
    const Atom clicked = world.grid.get(toggle.cell);
    if ((*world.materials)[clicked.material].behavior != Behavior::Switch) return;
    const bool on = clicked.memory == 0;
    for (std::vector<Point> pending{toggle.cell}; !pending.empty();) {
        const Point cell = pending.back();
        pending.pop_back();
        Atom atom = world.grid.get(cell);
        if (atom.material != clicked.material || (atom.memory != 0) == on) continue;
        atom.memory = on ? 1 : 0;
        atom.shade = on ? UINT8_MAX : 0;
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
    world.currents.clear();
    world.blasts.clear();
    world.cuts.clear();
}

struct Performer {
    World& world;
    Bodies& bodies;
    Dice dice;

    void operator()(const Draw& draw) const { paint(draw, world, bodies, dice); }
    void operator()(const Toggle& toggle) const { flip_switch(toggle, world); }
    void operator()(const Clear& /*clear*/) const { clear_world(world, bodies); }
    void operator()(const Join& join) const {
        bodies.join(join.kind, nearby(join.first), nearby(join.second), join.speed);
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
