#include "bodies/ground.hpp"

#include <algorithm>
#include <utility>

namespace scree {
namespace {

/// In cells a tick. Nothing is semi-grounded through a body that is faster than this.
constexpr float fastest_support = 0.35F;
constexpr std::uint64_t rounds_kept = 256;

/// A row of supports, with the cell beyond each end.
struct WideMask {
    Mask cells = 0;
    bool before = false;
    bool after = false;

    Mask to_left() const { return cells << 1 | bit_if(before, 0); }
    Mask to_right() const { return cells >> 1 | bit_if(after, last_in_chunk); }
};

}  // namespace

void Ground::refresh() {
    ++round_;
    if (round_ % rounds_kept == 0)
        std::erase_if(entries_,
                      [&](const auto& entry) { return entry.second.classified_in + rounds_kept < round_; });
    fast_bodies_.clear();
    for (const Body& body : world_.bodies)
        if (body.top_speed() > fastest_support) fast_bodies_.push_back(body.footprint);
}

Ground::Entry& Ground::classified(Point position) {
    Entry& entry = entries_[{position.x, position.y}];
    if (std::exchange(entry.classified_in, round_) == round_) return entry;
    const Chunk& chunk = world_.grid.chunk(position);
    entry.fast.fill(0);
    for (const Rect box : fast_bodies_) {
        const Rect part = box.clipped_to(Rect::sized(position * chunk_size, {chunk_size, chunk_size}));
        for (int y = part.top; !part.empty() && y < part.bottom; ++y)
            entry.fast[y & last_in_chunk] |=
                bit_range(part.left & last_in_chunk, (part.right - 1) & last_in_chunk);
    }
    const std::uint64_t revision = world_.grid.revision_of(chunk);
    if (std::exchange(entry.revision, revision) == revision) return entry;

    const Bands& bands = world_.materials->bands();
    for (int y = 0; y < chunk_size; ++y) {
        const std::uint8_t* row = chunk.cells.row(material_plane, y);
        Mask solids = 0;
        Mask grains = 0;
        Mask still = 0;
        // Most rows are largely one material, which is looked up once for each stretch.
        for (int x = 0, end = 1; x < chunk_size; x = end++) {
            while (end < chunk_size && row[end] == row[x]) ++end;
            if (bands.solids.contains(row[x])) solids |= bit_range(x, end - 1);
            if (bands.is_loose(row[x]) && !bands.is_liquid(row[x])) grains |= bit_range(x, end - 1);
        }
        for_each_bit(grains, [&](int x) { still |= bit_if(chunk.cells.fall({x, y}) == fall::resting, x); });
        entry.layers.terrain[y] = solids & ~chunk.owned[y];
        entry.layers.grains[y] = grains;
        entry.resting[y] = grains & still;
    }
    return entry;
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
    // Beyond the sides, resting is taken for grounded: following it up would never end.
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
        // The steepest powders need a drop of two before they slide.
        const WideMask deeper = supports(y + 2);
        const WideMask walls{own.terrain[y]};
        const Mask held = entry.resting[y] & under.cells &
                          (under.to_left() | deeper.to_left() | walls.to_left()) &
                          (under.to_right() | deeper.to_right() | walls.to_right());
        const WideMask bodies = slow_bodies(y + 1);
        const Mask on_body = bodies.cells | bodies.to_left() | bodies.to_right();
        own.semi_grounded[y] = held & on_body;
        own.grounded[y] = held & ~on_body;
    }
}

Footing Ground::footing(Point cell) {
    const Layers& found = layers(chunk_of(cell));
    const Point local = within_chunk(cell);
    if (has_bit(found.terrain[local.y] | found.grounded[local.y], local.x)) return Footing::Grounded;
    if (has_bit(found.semi_grounded[local.y], local.x)) return Footing::SemiGrounded;
    return has_bit(found.grains[local.y], local.x) ? Footing::Loose : Footing::None;
}

}  // namespace scree
