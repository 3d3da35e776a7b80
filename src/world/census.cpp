#include "scree/world/census.hpp"

#include <span>

namespace scree {

void note_materials(const Atom& atom, MaterialSet& held) {
    for (const MaterialId id : {atom.material, atom.extras.sample, atom.extras.melted_from}) held.insert(id);
}

std::vector<std::string> names_of(const MaterialSet& held, const MaterialTable& materials) {
    std::vector<std::string> names;
    for (const MaterialId id : materials.listed())
        if (held.contains(id)) names.push_back(materials[id].name);
    return names;
}

std::vector<std::string> materials_in(const World& world) {
    MaterialSet held;
    for (const auto& chunk : world.grid.chunks()) {
        for_each_bit(material_id_planes, [&](int plane) {
            if (!chunk->cells.has(plane)) return;
            for (const MaterialId id : std::span(chunk->cells.row(plane, 0), chunk_area)) held.insert(id);
        });
    }
    for (const Particle& particle : world.particles) note_materials(particle.atom, held);
    for (const PlacedAtom& door : world.open_doors) note_materials(door.atom, held);
    for (const Body& body : world.bodies)
        for (const Atom& atom : body.atoms.values()) note_materials(atom, held);
    for (const Person& person : world.people)
        if (person.vitals)
            for (const Atom& atom : person.vitals->figure.values()) note_materials(atom, held);
    return names_of(held, *world.materials);
}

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
