#include "scree/world/validation.hpp"

#include <set>
#include <utility>

namespace scree {
namespace {

/// How far outside an open world a departing atom may be, in cells.
constexpr int overhang = 32;
/// The greatest distance of a joint's or a grip's point, in cells. Box2D loses precision beyond it.
constexpr float farthest_point = 1e5F;

bool suits_behavior(std::int8_t heading, Behavior behavior) {
    if (behavior == Behavior::Flyer) return heading >= 0 && heading < std::ssize(eight_neighbors);
    if (behavior == Behavior::Powder && heading == held_by_magnet) return true;
    return behavior == Behavior::Liquid || std::abs(heading) <= 1;
}

std::uint8_t largest_in(const Cells& cells, int plane, Rect area) {
    std::uint8_t largest = 0;
    for (int y = area.top; cells.has(plane) && y < area.bottom; ++y) {
        const std::uint8_t* row = cells.row(plane, y);
        for (int x = area.left; x < area.right; ++x) largest = std::max(largest, row[x]);
    }
    return largest;
}

/// Makes the checks of `validate(Atom)` for a whole chunk. It works a plane at a time for speed, since tests
/// call it in every tick.
void validate_cells(const Cells& cells, Point position, Rect bounds, Edges edges,
                    const MaterialTable& materials) {
    constexpr Rect whole{0, 0, chunk_size, chunk_size};
    const Rect inside = Rect::sized(here - position * chunk_size, bounds.size()).clipped_to(whole);
    for_each_bit(material_id_planes, [&](int plane) {
        InvariantError::unless(largest_in(cells, plane, inside) <= materials.listed().size(),
                               "an atom is of no material");
    });
    InvariantError::unless(largest_in(cells, shade_plane, inside) <= brightest_shade,
                           "an atom has no such shade");
    const MaterialSet& liquids = materials.bands().liquids;
    for (int y = inside.top; y < inside.bottom; ++y) {
        const std::uint8_t* headings = cells.row(heading_plane, y);
        const MaterialId* ids = cells.row(material_plane, y);
        if (largest_in(cells, heading_plane, {inside.left, y, inside.right, y + 1}) == 0) continue;
        for (int x = inside.left; x < inside.right; ++x)
            if (!liquids.contains(ids[x]) &&
                !suits_behavior(static_cast<std::int8_t>(headings[x]), materials[ids[x]].behavior))
                throw InvariantError("an atom has no such heading");
    }
    if (inside == whole) return;
    whole.for_each([&](Point cell) {
        InvariantError::unless(
            inside.contains(cell) || cells.material(cell) == (edges == Edges::Closed ? boundary_id : empty_id),
            "an atom is outside the world");
    });
}

void validate_body(const Body& body, Rect bounds, const MaterialTable& materials) {
    const Point size = body.slots.size();
    const float reach = length(to_vec(size));
    InvariantError::unless(size == body.atoms.size() && std::max(size.x, size.y) <= Body::longest_side &&
                               body.slots.bounds().contains(body.placement.pivot),
                           "a body has a wrong size");
    InvariantError::unless(bounds.grown(2 * Body::longest_side).contains(body.placement.origin) &&
                               length(body.motion.position - to_vec(body.placement.origin)) <= 2,
                           "a body is out of place");
    InvariantError::unless(body.mass > 0 && length(body.center) <= reach &&
                               body.inertia <= body.mass * reach * reach && body.inertia >= body.mass / 8,
                           "a body's mass does not suit its shape");
    InvariantError::unless(body.slots.bounds().contains(body.central_slot),
                           "a body's central atom is outside it");
    InvariantError::unless(std::isfinite(body.top_speed() + body.motion.angle), "a body's motion is no number");
    body.slots.bounds().for_each([&](Point local) {
        const Slot slot = body.slots[local];
        validate(body.atoms[local], materials);
        InvariantError::unless(
            is_one_of(slot, {Slot::Outside, Slot::Pocket, Slot::InGrid, Slot::Hidden, Slot::Open}),
            "a body has a wrong slot");
        InvariantError::unless(!waits_in_bitmap(slot) || body.atoms[local].material != empty_id,
                               "a body hides an empty cell");
        InvariantError::unless(slot != Slot::InGrid || bounds.contains(body.placement.to_world(local)),
                               "a body's atom is outside the world");
    });
}

bool is_near(const Anchor& anchor, Rect bounds) {
    return (anchor.body == Anchor::terrain ? bounds : bounds.grown(2 * Body::longest_side))
        .contains(anchor.cell);
}

template <class List>
bool has_rising_ids(const List& list, int last_id) {
    const auto id_of = [](const auto& each) { return each.id; };
    return std::ranges::adjacent_find(list, std::greater_equal(), id_of) == list.end() &&
           (list.empty() || (list.front().id > 0 && list.back().id <= last_id));
}

void validate_record(const std::shared_ptr<const ActionRecord>& record) {
    InvariantError::unless(record != nullptr && record->edits.size() <= Person::most_edits,
                           "an action is missing, or too large");
    for (const ActionRecord::Edit& edit : record->edits)
        InvariantError::unless(std::max(edit.before, edit.after) < record->materials.size(),
                               "an edit is of no material");
    InvariantError::unless(
        std::ranges::is_sorted(record->edits, {}, [](const auto& edit) { return std::pair(edit.y, edit.x); }),
        "an action's edits are out of order");
}

void validate_person(const Person& person, Rect bounds, const MaterialTable& materials) {
    for (const Point direction : {person.steering.direction, person.steering.shifted})
        InvariantError::unless(Rect{-1, -1, 2, 2}.contains(direction), "the player is steered in no direction");
    InvariantError::unless(person.actions.size() <= Person::most_actions, "a person has too many actions");
    std::ranges::for_each(person.actions, validate_record);
    if (const std::optional<Vitals>& vitals = person.vitals) {
        InvariantError::unless(bounds.grown(2 * Body::longest_side).contains(vitals->home) &&
                                   std::abs(vitals->facing) == 1 &&
                                   (!vitals->carried || is_near(*vitals->carried, bounds)),
                               "the player is out of place");
        for (const Atom& atom : vitals->figure.values()) validate(atom, materials);
    }
    if (const std::optional<Grip>& grip = person.grip)
        InvariantError::unless(
            grip->anchor.on_body() && is_near(grip->anchor, bounds) && length(grip->target) < farthest_point,
            "the hand holds nothing");
}

void validate_bodies(const WorldState& state, Rect bounds, const MaterialTable& materials) {
    InvariantError::unless(state.bodies.size() <= most_bodies && has_rising_ids(state.bodies, state.last_id) &&
                               has_rising_ids(state.joints, state.last_id),
                           "the bodies or the joints are out of order");
    InvariantError::unless(!state.people.empty() && state.people.size() <= most_people,
                           "there are too many people, or none");
    std::vector<int> players(state.people.size());
    for (const Body& body : state.bodies)
        InvariantError::unless(
            !body.is_player || (body.author.person < players.size() && ++players[body.author.person] == 1),
            "a person has two players, or a player has no person");
    for (const Person& person : state.people) validate_person(person, bounds, materials);
    for (const Body& body : state.bodies) validate_body(body, bounds, materials);
    for (const Joint& joint : state.joints)
        InvariantError::unless(joint.first.on_body() && joint.first.body != joint.second.body &&
                                   is_near(joint.first, bounds) && is_near(joint.second, bounds) &&
                                   length(joint.pivot_on_second) < farthest_point &&
                                   (!joint.wire || is_near(*joint.wire, bounds)),
                               "a joint holds nothing");
    for (const Joint& joint : state.joints)
        InvariantError::unless(joint.settings.has_ordered_limits() &&
                                   (joint.kind != JointKind::Piston || joint.settings.limits) &&
                                   std::abs(length(joint.axis) - 1) < 0.01F,
                               "a joint has no sound settings");
    for (const Joint& joint : state.joints)
        InvariantError::unless(
            joint.kind != JointKind::Gear ||
                (joint.second.on_body() && std::abs(joint.settings.ratio) >= JointSettings::lowest_ratio),
            "a gear has no second body, or no ratio");
    for (const Blow& blow : state.blows)
        InvariantError::unless(
            is_near(blow.sides[0], bounds) && is_near(blow.sides[1], bounds) && length(blow.way) < 1.01F,
            "a blow is out of place");
}

bool lies_within(const Chamber::Part& part, Rect box) {
    if (!chunks_of(box).contains(part.chunk)) return false;
    for (int y = 0; y < chunk_size; ++y) {
        const Point start = part.chunk * chunk_size + Point{0, y};
        if (const Mask row = part.cells[y]; row != 0 && !(box.contains(start + Point{lowest_bit(row), 0}) &&
                                                          box.contains(start + Point{highest_bit(row), 0})))
            return false;
    }
    return true;
}

void validate_air(const Air& air, Rect bounds) {
    const Rect chunks = chunks_of(bounds);
    const auto is_inside = [&](Rect box) { return !box.empty() && box.clipped_to(bounds) == box; };
    for (const Chamber& chamber : air.chambers)
        InvariantError::unless(
            is_inside(chamber.box) &&
                std::isfinite(chamber.pressure + chamber.volume_offset + chamber.celsius) &&
                std::min({chamber.gas.air, chamber.gas.vapor, chamber.gas.oxygen}) >= 0 &&
                std::ranges::all_of(chamber.parts,
                                    [&](const Chamber::Part& part) { return lies_within(part, chamber.box); }),
            "a chamber is out of place, or holds less than nothing");
    std::pair last{-1, -1};
    for (const WindChunk& chunk : air.wind) {
        const std::pair place{chunk.position.x, chunk.position.y};
        InvariantError::unless(chunks.contains(chunk.position) && std::exchange(last, place) < place &&
                                   chunk.air_cells.size() >= WindChunk::blocks,
                               "a chunk of wind is out of place");
        for (const AirCell& air_cell : chunk.air_cells)
            InvariantError::unless(
                std::isfinite(air_cell.middle.x + air_cell.middle.y + air_cell.warmth + air_cell.pressure),
                "the wind is no number");
    }
    for (const std::vector<Gust>* list : {&air.gas_sources, &air.gusts})
        for (const Gust& gust : *list)
            InvariantError::unless(bounds.contains(gust.cell), "a gust is outside the world");
    InvariantError::unless(std::ranges::all_of(air.redrawn, is_inside), "a drawing is outside the world");
}

void validate_structures(const StructureState& structures, Rect bounds) {
    const auto is_out_of_order = [](const DamagedChunk& a, const DamagedChunk& b) {
        return by_column(a.position) >= by_column(b.position);
    };
    InvariantError::unless(
        std::ranges::adjacent_find(structures.chunks, is_out_of_order) == structures.chunks.end(),
        "the records of damage are out of order");
    for (const DamagedChunk& chunk : structures.chunks)
        InvariantError::unless(chunks_of(bounds).contains(chunk.position),
                               "a record of damage is outside the world");
}

void validate_liquid(const LiquidState& liquid, Rect bounds) {
    std::pair last{-1, -1};
    for (const LiquidChunk& chunk : liquid.chunks)
        InvariantError::unless(chunks_of(bounds).contains(chunk.position) &&
                                   std::exchange(last, by_column(chunk.position)) < by_column(chunk.position),
                               "a chunk of liquid is out of place");
    for (const SleepTimer& timer : liquid.timers)
        InvariantError::unless(bounds.contains(timer.cell), "a slow pool is outside the world");
}

void validate_state(const WorldState& state, Rect bounds, const MaterialTable& materials) {
    validate_bodies(state, bounds, materials);
    validate_air(state.air, bounds);
    validate(state.challenge);
    for (const PlacedAtom& door : state.open_doors) {
        validate(door.atom, materials);
        InvariantError::unless(bounds.contains(door.cell) && door.atom.material != empty_id,
                               "an open door is out of place");
    }
    InvariantError::unless(std::ranges::adjacent_find(state.open_doors, std::greater_equal(), door_order) ==
                               state.open_doors.end(),
                           "the open doors are out of order");
    const Rect nearby = bounds.grown(overhang);
    for (const Particle& particle : state.particles) {
        validate(particle.atom, materials);
        InvariantError::unless(particle.atom.material != empty_id, "a particle is empty");
        InvariantError::unless(std::isfinite(length(particle.position) + length(particle.velocity)) &&
                                   nearby.contains(cell_at(particle.position)),
                               "a particle is outside the world");
    }
    for (const Blast& blast : state.blasts)
        InvariantError::unless(nearby.contains(blast.center) && blast.strength > 0,
                               "a blast is outside the world");
    for (const Point cut : state.cuts)
        InvariantError::unless(nearby.contains(cut), "a cut is outside the world");
    for (const Point cell : state.footings)
        InvariantError::unless(nearby.contains(cell), "a footing is outside the world");
    validate_liquid(state.liquid, bounds);
    validate_structures(state.structures, bounds);
}

/// Checks that the grid's `owned` masks mark exactly the cells of the bodies' atoms.
void validate_ownership(const World& world) {
    std::int64_t unclaimed = 0;
    for (const auto& chunk : world.grid.chunks())
        for (const Mask row : chunk->owned) unclaimed += std::popcount(row);
    for (const Body& body : world.bodies) {
        int in_grid = 0;
        int hidden = 0;
        body.slots.bounds().for_each([&](Point local) {
            hidden += waits_in_bitmap(body.slots[local]) ? 1 : 0;
            if (body.slots[local] != Slot::InGrid) return;
            ++in_grid;
            const Point cell = body.cells[local];
            InvariantError::unless(
                cell == body.placement.to_world(local) && body.covers(cell) && world.grid.is_owned(cell),
                "a body's atom is not where it is thought to be");
        });
        InvariantError::unless(body.hidden_count == hidden && body.atom_count == in_grid + hidden,
                               "a body has miscounted");
        unclaimed -= in_grid;
    }
    InvariantError::unless(unclaimed == 0, "a cell is owned by no body, or by two");
}

}  // namespace

void validate(const Atom& atom, const MaterialTable& materials) {
    InvariantError::unless(
        std::max({atom.material, atom.extras.sample, atom.extras.melted_from}) <= materials.listed().size(),
        "an atom is of no material");
    InvariantError::unless(atom.shade <= brightest_shade, "an atom has no such shade");
    InvariantError::unless(suits_behavior(atom.heading, materials[atom.material].behavior),
                           "an atom has no such heading");
}

void validate(const WorldState& state, Point size, const MaterialTable& materials) {
    validate_state(state, Rect::sized({}, size), materials);
}

void validate(const Challenge& challenge) {
    InvariantError::unless(std::max({challenge.goals.size(), challenge.locked.size(),
                                     challenge.signs.size()}) <= Challenge::most_of_each,
                           "a challenge is too long");
    const SceneScript& script = challenge.script;
    InvariantError::unless(script.store == nullptr || script.store->is_valid(),
                           "a script's store is out of order");
    const Rect largest = Rect::sized({}, {Grid::largest_side, Grid::largest_side});
    const auto is_sound = [&](Rect area) { return !area.empty() && area.clipped_to(largest) == area; };
    InvariantError::unless(std::ranges::all_of(challenge.goals, is_sound, &Goal::area) &&
                               std::ranges::all_of(challenge.locked, is_sound),
                           "an area of a challenge is out of place");
    for (const Sign& sign : challenge.signs)
        InvariantError::unless(largest.contains(sign.cell) && sign.text.size() <= Sign::longest,
                               "a sign is out of place, or too long");
}

void validate(const World& world) {
    const Grid& grid = world.grid;
    validate_state(world, grid.bounds(), *world.materials);
    validate_ownership(world);
    std::size_t dirty = 0;
    for (const auto& chunk : grid.chunks()) {
        validate_cells(chunk->cells, chunk->position, grid.bounds(), grid.edges(), *world.materials);
        InvariantError::unless(chunk->is_dirty() || (is_clear(chunk->dirty) && chunk->conducting_rows == 0),
                               "a chunk has changed, and will not be woken");
        dirty += chunk->is_dirty() ? 1 : 0;
    }
    InvariantError::unless(dirty == grid.dirty_chunks().size(),
                           "a chunk that stands in for others was written to");
    InvariantError::unless(world.impulses.empty(), "an impulse has outlasted its tick");
}

void validate(const WorldImage& image) {
    InvariantError::unless(image.materials != nullptr, "there are no materials");
    InvariantError::unless(std::min(image.size.x, image.size.y) >= Grid::smallest_side &&
                               std::max(image.size.x, image.size.y) <= Grid::largest_side,
                           "the world has a wrong size");
    const Rect bounds = Rect::sized({}, image.size);
    const Rect positions = chunks_of(bounds).grown(image.edges == Edges::Open ? 1 : 0);
    std::set<std::pair<int, int>> seen;
    for (const auto& chunk : image.chunks) {
        InvariantError::unless(chunk && positions.contains(chunk->position) &&
                                   seen.emplace(chunk->position.x, chunk->position.y).second,
                               "a chunk is out of place");
        InvariantError::unless(chunk->dirty.empty() || chunk->dirty.size() == chunk_size,
                               "a chunk has a wrong mask");
        Cells cells;
        chunk->unpack(cells);
        validate_cells(cells, chunk->position, bounds, image.edges, *image.materials);
    }
    validate_state(image.state, bounds, *image.materials);
}

}  // namespace scree
