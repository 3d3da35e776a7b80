#include "bodies/grid/ground.hpp"

#include <algorithm>
#include <utility>
#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// A cached chunk is dropped when it has gone unused for this many calls of `refresh`.
constexpr std::uint64_t rounds_kept = 256;

/// Returns a bit for each byte of a chunk's row that equals `value`. One multiplication gathers eight bits at a
/// time.
Mask bytes_equal_to(const std::uint8_t* row, std::uint8_t value) {
    constexpr std::uint64_t gather_low_bits = 0x0102'0408'1020'4080;
    std::array<std::uint8_t, chunk_size> equal;
    for (int x = 0; x < chunk_size; ++x) equal[x] = row[x] == value ? 1 : 0;
    Mask mask = 0;
    for (int x = 0; const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 8>>(equal))
        mask |= (eight * gather_low_bits >> 56) << (8 * x++);
    return mask;
}

/// A mask of one row of a chunk, with one more cell beyond each end.
struct WideMask {
    Mask cells = 0;
    bool before = false;
    bool after = false;

    Mask to_left() const { return cells << 1 | bit_if(before, 0); }
    Mask to_right() const { return cells >> 1 | bit_if(after, last_in_chunk); }
};

/// Whether any cell of an area has its bit set. `rows_of` takes a chunk, and returns a function that gives the
/// mask of each of its rows.
bool has_any_in(Rect area, auto rows_of) {
    if (area.empty()) return false;
    Mask found = 0;
    chunks_of(area).for_each([&](Point chunk) {
        const auto row = rows_of(chunk);
        const Rect part = area.clipped_to(area_of_chunk(chunk));
        for (int y = part.top; y < part.bottom; ++y)
            found |= row(y & last_in_chunk) & bits_within_chunk(part.left, part.right - 1);
    });
    return found != 0;
}

}  // namespace

void Ground::refresh() {
    ++round_;
    if (round_ % rounds_kept == 0)
        std::erase_if(entries_,
                      [&](const auto& entry) { return entry.second.classified_in + rounds_kept < round_; });
    fast_bodies_.clear();
    for (const Body& body : world_.rigid.bodies)
        if (body.top_speed() > tuning::contact::fastest_support) fast_bodies_.push_back(body.footprint);
}

void Ground::prepare(std::span<const Point> chunks, Workers& workers) {
    constexpr std::size_t worth_sharing = 8;
    std::vector<std::pair<Entry*, Point>> outdated;
    for (const Point position : chunks)
        if (Entry& entry = entries_[{position.x, position.y}]; renew(entry, position))
            outdated.emplace_back(&entry, position);
    workers.for_each(outdated.size(), worth_sharing,
                     [&](std::size_t index) { classify(*outdated[index].first, outdated[index].second); });
}

Ground::Entry& Ground::classified(Point position) {
    Entry& entry = entries_[{position.x, position.y}];
    if (renew(entry, position)) classify(entry, position);
    return entry;
}

/// Updates an entry's mask of fast bodies and its revision. Returns whether the chunk must be classified again.
bool Ground::renew(Entry& entry, Point position) const {
    if (std::exchange(entry.classified_in, round_) == round_) return false;
    entry.fast.fill(0);
    for (const Rect box : fast_bodies_) {
        const Rect part = box.clipped_to(area_of_chunk(position));
        for (int y = part.top; !part.empty() && y < part.bottom; ++y)
            entry.fast[y & last_in_chunk] |=
                bit_range(part.left & last_in_chunk, (part.right - 1) & last_in_chunk);
    }
    const std::uint64_t revision = world_.grid.revision_of(world_.grid.chunk(position));
    return std::exchange(entry.revision, revision) != revision;
}

void Ground::classify(Entry& entry, Point position) const {
    const Chunk& chunk = world_.grid.chunk(position);
    const Bands& bands = world_.materials->bands();
    for (int y = 0; y < chunk_size; ++y) {
        const std::uint8_t* row = chunk.cells.row(material_plane, y);
        Mask solids = 0;
        Mask grains = 0;
        // A row has few materials, so each is looked up once.
        for (Mask left = ~chunk.owned[y]; left != 0;) {
            const MaterialId id = row[lowest_bit(left)];
            const Mask same = left & bytes_equal_to(row, id);
            if (bands.solids.contains(id)) solids |= same;
            if (bands.is_loose(id) && !bands.is_liquid(id)) grains |= same;
            left &= ~same;
        }
        const Mask rubble =
            solids == 0 ? 0 : solids & bytes_equal_to(chunk.cells.row(heading_plane, y), landed_as_rubble);
        entry.layers.terrain[y] = solids & ~rubble;
        entry.layers.grains[y] = grains | rubble;
        entry.resting[y] =
            rubble | (grains == 0 ? 0 : grains & bytes_equal_to(chunk.cells.row(fall_plane, y), fall::resting));
    }
}

const Ground::Layers& Ground::layers(Point chunk) {
    Entry& entry = classified(chunk);
    if (std::exchange(entry.grounded_in, round_) != round_) ground_chunk(entry, chunk);
    return entry.layers;
}

void Ground::ground_chunk(Entry& entry, Point position) {
    Layers& own = entry.layers;
    own.grounded.fill(0);
    own.semi_grounded.fill(0);
    if (is_clear(entry.resting)) return;

    const Grid& grid = world_.grid;
    const Bands& bands = world_.materials->bands();
    const Point origin = position * chunk_size;
    const Point lower = position + below;
    // A resting atom in a chunk to either side is assumed to be grounded, because checking it would recurse
    // without end.
    const auto is_firm = [&](int x, int y) {
        const Point cell = origin + Point{x, y};
        const MaterialId id = grid.material(cell);
        return !bands.is_airy(id) && !bands.is_liquid(id) && grid.fall(cell) == fall::resting;
    };
    const auto slow_bodies = [&](int y) {
        const bool own_row = y < chunk_size;
        const int row = y & last_in_chunk;
        const Mask fast = own_row || !grid.holds_chunk(lower) ? entry.fast[row] : classified(lower).fast[row];
        return WideMask{grid.chunk(own_row ? position : lower).owned[row] & ~fast,
                        grid.is_owned(origin + Point{-1, y}), grid.is_owned(origin + Point{chunk_size, y})};
    };
    const auto supports = [&](int y) {
        Mask cells = grid.edges() == Edges::Closed && origin.y + y >= grid.size().y ? all_bits : 0;
        if (y < chunk_size || grid.holds_chunk(lower)) {
            const Layers& source = y < chunk_size ? own : layers(lower);
            const int row = y & last_in_chunk;
            cells |=
                source.terrain[row] | source.grounded[row] | source.semi_grounded[row] | slow_bodies(y).cells;
        }
        if (grid.edges() == Edges::Closed && origin.x + chunk_size > grid.size().x)
            cells |= all_bits << (grid.size().x - origin.x);
        return WideMask{cells, is_firm(-1, y), is_firm(chunk_size, y)};
    };

    for (int y = last_in_chunk; y >= 0; --y) {
        if (entry.resting[y] == 0) continue;
        const WideMask under = supports(y + 1);
        // The row two below counts too, because the steepest powders slide only where there is a drop of two
        // cells.
        const WideMask deeper = supports(y + 2);
        const WideMask walls{own.terrain[y]};
        const Mask held = entry.resting[y] & under.cells &
                          (under.to_left() | deeper.to_left() | walls.to_left()) &
                          (under.to_right() | deeper.to_right() | walls.to_right());
        const WideMask bodies = slow_bodies(y + 1);
        // A grain against a body's side counts as resting on the body. As ground it would wedge the body along,
        // and the next grain would follow into the gap.
        const WideMask beside = slow_bodies(y);
        const Mask roofed = grid.chunk(y > 0 ? position : position + above).owned[(y - 1) & last_in_chunk];
        const Mask on_body = bodies.cells | bodies.to_left() | bodies.to_right() |
                             ((beside.to_left() | beside.to_right()) & ~roofed);
        own.semi_grounded[y] = held & on_body;
        own.grounded[y] = held & ~on_body;
    }
}

bool Ground::has_terrain_in(Rect area) {
    return has_any_in(area.clipped_to(world_.grid.bounds()), [&](Point chunk) {
        return [&terrain = classified(chunk).layers.terrain](int y) { return terrain[y]; };
    });
}

bool Ground::has_heap_in(Rect area) {
    return has_any_in(area.clipped_to(world_.grid.bounds()), [&](Point chunk) {
        return [&resting = classified(chunk).resting](int y) { return resting[y]; };
    });
}

Footing Ground::footing(Point cell) {
    const Layers& found = layers(chunk_of(cell));
    const Point local = within_chunk(cell);
    if (has_bit(found.terrain[local.y] | found.grounded[local.y], local.x)) return Footing::Grounded;
    if (has_bit(found.semi_grounded[local.y], local.x)) return Footing::SemiGrounded;
    return has_bit(found.grains[local.y], local.x) ? Footing::Loose : Footing::None;
}

}  // namespace scree
