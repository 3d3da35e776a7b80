#include "scree/world/census.hpp"

#include <span>

namespace scree {
std::array<std::int64_t, 256> count_atoms(const World& world) {
    std::array<std::int64_t, 256> counts{};
    for (const auto& chunk : world.grid.chunks())
        for (const MaterialId id : std::span(chunk->cells.row(material_plane, 0), chunk_area)) ++counts[id];
    for (const Particle& particle : world.particles) ++counts[particle.atom.material];
    for (const PlacedAtom& door : world.open_doors) ++counts[door.atom.material];
    for (const Body& body : world.bodies) {
        if (body.hidden_count == 0) continue;
        body.slots.bounds().for_each([&](Point local) {
            if (waits_in_bitmap(body.slots[local])) ++counts[body.atoms[local].material];
        });
    }
    counts[empty_id] = counts[boundary_id] = 0;
    return counts;
}

}  // namespace scree
