#include "scree/world/world.hpp"

#include <utility>

#include "scree/world/translation.hpp"

namespace scree {

namespace {

template <class List>
auto* find_by_id(List& bodies, int id) {
    const auto found = std::ranges::lower_bound(bodies, id, {}, &Body::id);
    return found != bodies.end() && found->id == id ? &*found : nullptr;
}

}  // namespace

Body* World::find_body(int id) {
    return find_by_id(bodies, id);
}

const Body* World::find_body(int id) const {
    return find_by_id(bodies, id);
}

const Body* World::player() const {
    const auto found = std::ranges::find_if(bodies, &Body::is_player);
    return found == bodies.end() ? nullptr : &*found;
}

Vec2 World::position_of(const Anchor& anchor) const {
    const Body* body = find_body(anchor.body);
    if (body == nullptr) return center_of(anchor.cell);
    return body->position_of(anchor.cell);
}

bool World::needs_attention(const Body& body) const {
    const Rect nearby = body.footprint.grown(Body::sensing_distance);
    return body.awake || grid.is_disturbed(nearby) || air.stirs(nearby);
}

Point World::bore_of(const Body& body) const {
    constexpr int shortest_seal = 3;
    const Rect box = body.footprint;
    if (box.clipped_to(grid.bounds()) != box) return here;
    const auto has_wall = [&](Rect strip) {
        int walls = 0;
        strip.for_each([&](Point cell) { walls += is_barrier(cell) ? 1 : 0; });
        return walls >= shortest_seal;
    };
    if (has_wall({box.left - 1, box.top, box.left, box.bottom}) &&
        has_wall({box.right, box.top, box.right + 1, box.bottom}))
        return below;
    return has_wall({box.left, box.top - 1, box.right, box.top}) &&
                   has_wall({box.left, box.bottom, box.right, box.bottom + 1})
               ? Point{1, 0}
               : here;
}

bool World::at_rest() const {
    const bool steered = grip || (steering != here && player() != nullptr);
    return awake_chunks() == 0 && particles.empty() && blasts.empty() && cuts.empty() && !steered &&
           air.is_still() &&
           std::ranges::none_of(bodies, [](const Body& body) { return body.awake || body.damaged; });
}

void World::adopt(std::shared_ptr<const MaterialTable> table) {
    const Translation convert(*materials, *table);
    for (const auto& chunk : grid.chunks())
        Rect{0, 0, chunk_size, chunk_size}.for_each(
            [&](Point p) { chunk->cells.set(p, convert(chunk->cells.get(p))); });
    for (Particle& particle : particles) particle.atom = convert(particle.atom);

    for (Body& body : bodies) {
        body.atoms.bounds().for_each([&](Point local) { body.atoms[local] = convert(body.atoms[local]); });
        body.damaged = true;
    }

    materials = std::move(table);
    grid.mark_all_dirty();
}

}  // namespace scree
