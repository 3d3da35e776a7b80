#include "scree/world/world.hpp"

#include <utility>

namespace scree {

bool remembers_material(const Material& material) {
    return material.behavior == Behavior::Cloner || (material.when_cold && material.when_cold->remembers);
}

void World::adopt(std::shared_ptr<const MaterialTable> table) {
    std::array<MaterialId, 256> renumbered{};
    for (const MaterialId id : materials->listed()) renumbered[id] = table->require((*materials)[id].name, {});

    const auto convert = [&](Atom atom) {
        if (atom.material == empty_id || atom.material == boundary_id) return atom;
        const Material& before = (*materials)[atom.material];
        atom.material = renumbered[atom.material];
        const Material& after = (*table)[atom.material];
        if (remembers_material(before)) atom.memory = remembers_material(after) ? renumbered[atom.memory] : 0;
        if (before.behavior == after.behavior) return atom;
        // Motion and memory mean something else under another behavior.
        Dice unused(0);
        Atom fresh = table->make(atom.material, unused, atom.heat);
        fresh.shade = atom.shade;
        return fresh;
    };
    for (const auto& chunk : grid.chunks())
        Rect{0, 0, chunk_size, chunk_size}.for_each([&](Point p) { chunk->put(p, convert(chunk->get(p))); });
    for (Particle& particle : particles) particle.atom = convert(particle.atom);

    for (Current& current : currents) current.liquid = renumbered[current.liquid];

    materials = std::move(table);
    grid.stir_all();
}

}  // namespace scree
