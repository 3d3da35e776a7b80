#include "sim/signals/survey.hpp"

#include <algorithm>

#include "sim/vector/scans.hpp"

namespace scree::signals {
namespace {

bool is_seed(const Cells& cells, const Bands& bands) {
    // Adding one wraps the boundary material, which has the highest id, round to zero, so that it does not
    // count.
    return largest_byte(cells, material_plane, 1) > bands.first_circuitry ||
           (cells.has(state_plane) && largest_byte(cells, state_plane, 0) >= live_state);
}

}  // namespace

Change Survey::update(const CircuitAccess& world, std::span<Chunk* const> awake,
                      std::span<const Anchor> fed_wires) {
    const bool has_new_materials = materials_ != world.matter.materials;
    find_seeds(world.matter, awake);
    if (seeds_.empty() && world.open_doors.empty() && fed_wires.empty() && sheets_.empty()) return Change::None;

    std::vector<Point> pending;
    pending.reserve(seeds_.size());
    for (const auto& [x, y] : seeds_) pending.push_back({x, y});
    for (const PlacedAtom& door : world.open_doors)
        if (pending.empty() || pending.back() != chunk_of(door.cell)) pending.push_back(chunk_of(door.cell));
    for (const Body& body : world.bodies)
        if (body.hidden_count > 0 && std::ranges::count(body.slots.values(), Slot::Open) > 0)
            pending.push_back(chunk_of(world.matter.grid.bounds().clamp(body.placement.origin)));
    for (const Anchor& wire : fed_wires) {
        const Body* body = find_by_id(world.bodies, wire.body);
        pending.push_back(chunk_of(world.matter.grid.bounds().clamp(
            body != nullptr ? body->placement.to_world(wire.cell) : wire.cell)));
    }

    Change change = has_new_materials ? Change::Parts : Change::None;
    while (!pending.empty()) {
        change = std::max(change, read_chunks(world, pending));
        change = std::max(change, read_bodies(world, pending));
    }
    const auto is_left = [&](const auto& entry) {
        const Sheet& sheet = entry.second;
        if (!sheet.is_visited && !sheet.pieces.empty()) change = Change::Parts;
        return !sheet.is_visited;
    };
    std::erase_if(chunks_, is_left);
    std::erase_if(bodies_, is_left);

    sheets_.clear();
    for (auto& [key, sheet] : chunks_) sheets_.push_back(&sheet);
    for (auto& [id, sheet] : bodies_) sheets_.push_back(&sheet);
    for (Sheet* sheet : sheets_) sheet->is_visited = false;
    return change;
}

void Survey::find_seeds(const Matter& matter, std::span<Chunk* const> awake) {
    const auto look_at = [&](const Chunk& chunk) {
        const Key key{chunk.position.x, chunk.position.y};
        if (is_seed(chunk.cells, matter.materials->bands()))
            seeds_.insert(key);
        else
            seeds_.erase(key);
    };
    if (materials_ != matter.materials) {
        materials_ = matter.materials;
        roles_ = roles_of(*materials_);
        chunks_.clear();
        bodies_.clear();
        for (const auto& chunk : matter.grid.chunks()) look_at(*chunk);
        return;
    }
    for (const Chunk* chunk : matter.grid.dirty_chunks()) look_at(*chunk);
    for (const Chunk* chunk : awake)
        if (!chunk->is_dirty()) look_at(*chunk);
}

Change Survey::read_chunks(const CircuitAccess& world, std::vector<Point>& pending) {
    Change change = Change::None;
    while (!pending.empty()) {
        std::vector<Sheet*> reached;
        for (const Point position : std::exchange(pending, {})) {
            if (!world.matter.grid.holds_chunk(position)) continue;
            Sheet& sheet = chunks_[{position.x, position.y}];
            sheet.origin = position * chunk_size;
            if (!std::exchange(sheet.is_visited, true)) reached.push_back(&sheet);
        }
        const bool is_busy = std::ranges::count_if(reached, [&](const Sheet* sheet) {
                                 return world.matter.grid.chunk(chunk_of(sheet->origin)).is_dirty();
                             }) >= sheets_worth_sharing;
        std::vector<Change> changes(reached.size());
        workers_.for_each(reached.size(), is_busy ? 0 : SIZE_MAX, [&](std::size_t index) {
            changes[index] = reached[index]->read_chunk(world.matter, world.open_doors, roles_);
        });
        for (const Change each : changes) change = std::max(change, each);
        for (const Sheet* sheet : reached)
            for (const Point offset : sheet->neighbors) pending.push_back(chunk_of(sheet->origin) + offset);
    }
    return change;
}

Change Survey::read_bodies(const CircuitAccess& world, std::vector<Point>& pending) {
    Change change = Change::None;
    for (const Body& body : world.bodies) {
        const Rect chunks = chunks_of(body.footprint.grown(1));
        bool is_reached = false;
        chunks.for_each([&](Point position) {
            const Sheet* sheet = of_chunk(position);
            is_reached = is_reached || (sheet != nullptr && sheet->is_visited);
        });
        if (!is_reached) continue;
        Sheet& sheet = bodies_[body.id];
        if (std::exchange(sheet.is_visited, true)) continue;
        sheet.body = body.id;
        change = std::max(change, sheet.read_body(world.matter, roles_, body));
        if (!sheet.pieces.empty()) chunks.for_each([&](Point position) { pending.push_back(position); });
    }
    return change;
}

const Sheet* Survey::of_chunk(Point position) const {
    const auto found = chunks_.find({position.x, position.y});
    return found == chunks_.end() ? nullptr : &found->second;
}

const Sheet* Survey::of_body(int id) const {
    const auto found = bodies_.find(id);
    return found == bodies_.end() ? nullptr : &found->second;
}

}  // namespace scree::signals
