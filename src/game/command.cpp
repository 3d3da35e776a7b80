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

void carry_out(const Draw& draw, World& world, Dice dice) {
    const MaterialTable& materials = *world.materials;
    const Chance fill(draw.fill);
    const std::optional<Heat> heat =
        draw.temperature ? std::optional(to_heat(*draw.temperature)) : std::nullopt;
    for (const Patch& patch : draw.patches) {
        const MaterialId material = materials.require(patch.material, {});
        for_each_cell(patch.shape, world.grid.bounds(), [&](Point cell) {
            const MaterialId old = world.grid.material(cell);
            if (old == empty_id && material == empty_id) return;
            const bool fluid = materials.bands().is_airy(old) || materials.bands().is_liquid(old);
            if (draw.over == Over::Fluids && (!fluid || old == material)) return;
            Dice cell_dice = dice.at(cell, Purpose::Paint);
            if (!cell_dice.roll(fill)) return;
            world.grid.set(cell, materials.make(material, cell_dice, heat));
            if (materials[material].is_movable()) teach_cloners(world, cell, material);
        });
    }
}

void carry_out(const Toggle& toggle, World& world, Dice /*dice*/) {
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

void carry_out(const Clear& /*clear*/, World& world, Dice /*dice*/) {
    for (const auto& chunk : world.grid.chunks()) {
        chunk->area().clipped_to(world.grid.bounds()).for_each([&](Point cell) {
            if (world.grid.material(cell) != empty_id) world.grid.set(cell, {});
        });
    }
    world.particles.clear();
    world.currents.clear();
    world.blasts.clear();
}

}  // namespace

void apply(const Command& command, World& world, Dice dice) {
    std::visit([&](const auto& each) { carry_out(each, world, dice); }, command);
}

}  // namespace scree
