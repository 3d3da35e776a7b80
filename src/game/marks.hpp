#pragma once

#include "scree/game/trace.hpp"

namespace scree {

/// A mark is a byte that tracing attaches to an atom. Every mark has this bit set, since 0 means unmarked.
inline constexpr std::uint8_t mark_bit = 0x80;

/// Returns the atom at `where`, or an empty atom if there is no such place.
inline Atom atom_of(const World& world, const Whereabouts& where) {
    if (where.kind == Whereabouts::Kind::Grid)
        return world.grid.bounds().contains(where.cell) ? world.grid.get(where.cell) : Atom{};
    if (where.kind == Whereabouts::Kind::Flight)
        return where.holder < std::ssize(world.particles) ? world.particles[where.holder].atom : Atom{};
    const Body* body = world.find_body(where.holder);
    return body != nullptr && waits_in_bitmap(body->slots.at(where.cell)) ? body->atoms[where.cell] : Atom{};
}

enum class Scope : std::uint8_t { Everything, Dirty };

/// Calls `visit` for each marked atom, or for each unmarked one if `marked` is false. It passes the atom's
/// whereabouts, and a reference to its mark. Changing a mark does not make the cell dirty.
template <class Visit>
void for_each_mark(World& world, Scope scope, bool marked, Visit visit) {
    const auto offer = [&](const Whereabouts& where, MaterialId material, std::uint8_t& mark) {
        if (material != empty_id && material != boundary_id && (mark != 0) == marked) visit(where, mark);
    };
    for (const auto& chunk : world.grid.chunks()) {
        if (scope == Scope::Dirty && !chunk->listed_as_dirty) continue;
        for (int y = 0; y < chunk_size; ++y)
            for_each_bit(scope == Scope::Dirty ? chunk->dirty[y] : all_bits, [&](int x) {
                std::uint8_t mark = chunk->cells.at(mark_plane, {x, y});
                offer({.cell = chunk->origin() + Point{x, y}}, chunk->cells.material({x, y}), mark);
                chunk->cells.set(mark_plane, {x, y}, mark);
            });
    }
    for (int index = 0; Particle & particle : world.particles)
        offer({Whereabouts::Kind::Flight, index++, cell_at(particle.position)}, particle.atom.material,
              particle.atom.extras.mark);
    for (Body& body : world.bodies) {
        if (body.hidden_count == 0) continue;
        body.slots.bounds().for_each([&](Point local) {
            if (waits_in_bitmap(body.slots[local]))
                offer({Whereabouts::Kind::Hidden, body.id, local}, body.atoms[local].material,
                      body.atoms[local].extras.mark);
        });
    }
}

}  // namespace scree
