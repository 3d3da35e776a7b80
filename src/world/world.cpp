#include "scree/world/world.hpp"

#include <utility>

namespace scree {

namespace {

template <class List>
auto* find_by_id(List& list, int id) {
    const auto found = std::ranges::lower_bound(list, id, {}, &List::value_type::id);
    return found != list.end() && found->id == id ? &*found : nullptr;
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

const PlacedAtom* World::open_door_at(Point cell) const {
    const auto found = std::ranges::lower_bound(open_doors, door_order({cell}), {}, door_order);
    return found != open_doors.end() && found->cell == cell ? &*found : nullptr;
}

bool World::is_live(const Anchor& anchor) const {
    if (anchor.on_body()) {
        const Body* body = find_body(anchor.body);
        return body != nullptr && has_atom(body->slots.at(anchor.cell)) &&
               atom_of(*body, anchor.cell).mode() == Mode::Live;
    }
    if (const PlacedAtom* door = open_door_at(anchor.cell)) return door->atom.mode() == Mode::Live;
    return grid.bounds().contains(anchor.cell) && grid.get(anchor.cell).mode() == Mode::Live;
}

Anchor World::anchor_at(Point cell, int except) const {
    for (const Body& body : bodies)
        if (body.id != except && body.covers(cell)) return {body.id, body.placement.to_local(cell)};
    const bool solid = grid.bounds().contains(cell) && is_terrain(cell);
    return {solid ? Anchor::terrain : Anchor::thin_air, cell};
}

Point World::cell_of(const Anchor& anchor) const {
    const Body* body = find_body(anchor.body);
    return body != nullptr ? body->placement.to_world(anchor.cell) : anchor.cell;
}

float World::angle_of(const Anchor& anchor) const {
    const Body* body = find_body(anchor.body);
    return body != nullptr ? body->motion.angle : 0;
}

Joint* World::find_joint(int id) {
    return find_by_id(joints, id);
}

const Joint* World::find_joint(int id) const {
    return find_by_id(joints, id);
}

float World::progress_of(const Joint& joint) const {
    if (is_tether(joint.kind)) return joint.length;
    if (joint.kind == JointKind::Piston) return dot(position_of(joint.first) - base_of(joint), axis_of(joint));
    return angle_of(joint.first) - angle_of(joint.second) - joint.angle;
}

bool World::stands_on_grains(Point cell) const {
    constexpr int thinnest_bed = 4;
    for (int depth = 1; depth <= thinnest_bed; ++depth) {
        const Point under = cell + below * depth;
        const MaterialId id = grid.material(under);
        if (!materials->bands().is_loose(id) || materials->bands().is_liquid(id) ||
            grid.fall(under) != fall::resting)
            return false;
    }
    return true;
}

bool World::needs_attention(const Body& body) const {
    const Rect nearby = body.footprint.grown(Body::sensing_distance);
    return body.awake || grid.is_disturbed(nearby) || air.stirs(nearby);
}

Point World::bore_of(const Body& body) const {
    const Rect box = body.footprint;
    if (body.is_player || box.clipped_to(grid.bounds()) != box) return here;
    // A body that is wedged askew touches with its corners alone.
    const auto lies_against_wall = [&](Rect side, Point outward) {
        int cells = 0;
        side.for_each([&](Point cell) { cells += body.covers(cell) && is_barrier(cell + outward) ? 1 : 0; });
        return cells >= 3 && 6 * cells > side.width() * side.height();
    };
    if (lies_against_wall({box.left, box.top, box.left + 1, box.bottom}, {-1, 0}) &&
        lies_against_wall({box.right - 1, box.top, box.right, box.bottom}, {1, 0}))
        return below;
    if (lies_against_wall({box.left, box.top, box.right, box.top + 1}, above) &&
        lies_against_wall({box.left, box.bottom - 1, box.right, box.bottom}, below))
        return {1, 0};
    return here;
}

bool World::at_rest() const {
    const bool steered = grip || (steering != Steering{} && !bodies.empty());
    const bool is_lively = vitals ? !vitals->is_steady : player() != nullptr;
    return awake_chunks() == 0 && particles.empty() && blasts.empty() && cuts.empty() && !steered &&
           !is_lively && blows.empty() && challenge.is_steady() && air.is_still() &&
           std::ranges::none_of(bodies, [](const Body& body) { return body.awake || body.damaged; });
}

void World::adopt(std::shared_ptr<const MaterialTable> table, const Renaming& renaming) {
    const Translation convert(*materials, *table, renaming);
    for (const auto& chunk : grid.chunks())
        Rect{0, 0, chunk_size, chunk_size}.for_each([&](Point p) {
            if (chunk->cells.material(p) != empty_id) chunk->cells.set(p, convert(chunk->cells.get(p)));
        });
    for (Particle& particle : particles) particle.atom = convert(particle.atom);
    for (PlacedAtom& door : open_doors) door.atom = convert(door.atom);
    if (vitals)
        for (Atom& atom : vitals->figure.values()) atom = convert(atom);

    for (Body& body : bodies) {
        body.atoms.bounds().for_each([&](Point local) { body.atoms[local] = convert(body.atoms[local]); });
        body.damaged = true;
    }

    materials = std::move(table);
    grid.mark_all_dirty();
}

}  // namespace scree
