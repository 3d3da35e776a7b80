#pragma once

#include "scree/game/trace.hpp"

namespace scree {

/// No atom has this bit of its shade, but for those that a trace has marked.
inline constexpr std::uint8_t mark_bit = brightest_shade + 1;

/// An empty atom, if there is no such place.
inline Atom atom_of(const World& world, const Whereabouts& where) {
    if (where.kind == Whereabouts::Kind::Grid)
        return world.grid.bounds().contains(where.cell) ? world.grid.get(where.cell) : Atom{};
    if (where.kind == Whereabouts::Kind::Flight)
        return where.holder < std::ssize(world.particles) ? world.particles[where.holder].atom : Atom{};
    const Body* body = world.find_body(where.holder);
    return body != nullptr && body->slots.at(where.cell) == Slot::Hidden ? body->atoms[where.cell] : Atom{};
}

enum class Scope : std::uint8_t { Everything, Dirty };

/// Visits each atom that is marked, or each that is not, with its shade. It dirties nothing.
template <class Visit>
void for_each_shade(World& world, Scope scope, bool marked, Visit visit) {
    const auto offer = [&](const Whereabouts& where, MaterialId material, std::uint8_t& shade) {
        if (material != empty_id && material != boundary_id && (shade >= mark_bit) == marked)
            visit(where, shade);
    };
    for (const auto& chunk : world.grid.chunks()) {
        if (scope == Scope::Dirty && !chunk->listed_as_dirty) continue;
        for (int y = 0; y < chunk_size; ++y)
            for_each_bit(scope == Scope::Dirty ? chunk->dirty[y] : all_bits, [&](int x) {
                offer({.cell = chunk->origin() + Point{x, y}}, chunk->cells.material({x, y}),
                      chunk->cells.at(shade_plane, {x, y}));
            });
    }
    for (int index = 0; Particle & particle : world.particles)
        offer({Whereabouts::Kind::Flight, index++, cell_at(particle.position)}, particle.atom.material,
              particle.atom.shade);
    for (Body& body : world.bodies) {
        if (body.hidden_count == 0) continue;
        body.slots.bounds().for_each([&](Point local) {
            if (body.slots[local] == Slot::Hidden)
                offer({Whereabouts::Kind::Hidden, body.id, local}, body.atoms[local].material,
                      body.atoms[local].shade);
        });
    }
}

}  // namespace scree
