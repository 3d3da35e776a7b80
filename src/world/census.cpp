#include "scree/world/census.hpp"

#include <xxhash.h>

#include <span>

namespace scree {
namespace {

template <class Item>
std::uint64_t hash_bytes(std::span<const Item> items, std::uint64_t seed) {
    return XXH3_64bits_withSeed(items.data(), items.size_bytes(), seed);
}

std::uint64_t hash_chunk(const Chunk& chunk) {
    std::uint64_t hash = hash_bytes<Point>({&chunk.position, 1}, 0);
    for (int plane = 0; plane < plane_count; ++plane)
        hash = hash_bytes<std::uint8_t>({chunk.cells.row(plane, 0), chunk_area}, hash);
    return hash;
}

template <class Visit>
void for_each_hidden_atom(const World& world, Visit visit) {
    for (const Body& body : world.bodies) {
        if (body.hidden_count == 0) continue;
        body.slots.bounds().for_each([&](Point local) {
            if (body.slots[local] == Slot::Hidden) visit(body.atoms[local]);
        });
    }
}

std::uint64_t hash_bodies(const World& world, std::uint64_t hash) {
    for (const Body& body : world.bodies)
        hash = hash_bytes<Slot>(body.slots.values(), hash_bytes<Motion>({&body.motion, 1}, hash));
    for_each_hidden_atom(world, [&](const Atom& atom) { hash = hash_bytes<Atom>({&atom, 1}, hash); });
    for (const Joint& joint : world.joints)
        hash = hash_bytes<Anchor>(std::array{joint.first, joint.second}, hash + static_cast<int>(joint.kind));
    return hash_bytes<Point>(world.cuts, hash);
}

}  // namespace

std::array<std::int64_t, 256> count_atoms(const World& world) {
    std::array<std::int64_t, 256> counts{};
    for (const auto& chunk : world.grid.chunks())
        for (const MaterialId id : std::span(chunk->cells.row(material_plane, 0), chunk_area)) ++counts[id];
    for (const Particle& particle : world.particles) ++counts[particle.atom.material];
    for_each_hidden_atom(world, [&](const Atom& atom) { ++counts[atom.material]; });
    counts[empty_id] = counts[boundary_id] = 0;
    return counts;
}

std::uint64_t hash_of(const World& world) {
    static_assert(sizeof(Particle) == 28 && sizeof(Current) == 24 && sizeof(Blast) == 12,
                  "padding would be hashed");
    const Point size = world.grid.size();
    std::uint64_t hash = hash_bytes<Point>({&size, 1}, static_cast<std::uint64_t>(world.grid.edges()));
    // A sum that skips empty chunks does not depend on which were allocated, or in what order.
    for (const auto& chunk : world.grid.chunks())
        if (!chunk->cells.is_zero(material_plane)) hash += hash_chunk(*chunk);
    hash = hash_bytes<Particle>(world.particles, hash);
    hash = hash_bytes<Current>(world.currents, hash);
    return hash_bodies(world, hash_bytes<Blast>(world.blasts, hash));
}

}  // namespace scree
