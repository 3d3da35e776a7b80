#include "sim/liquid/pools.hpp"

namespace scree {
namespace {

/// With this many atoms sinking in a chunk, it is an emulsion of drops too small and brief to level.
constexpr int churning = 48;

Cover cover_of(const World& world, MaterialId liquid, Point over) {
    const Bands& bands = world.materials->bands();
    const MaterialId id = world.grid.material(over);
    if (bands.is_airy(id)) return Cover::Air;
    if (bands.is_fixed(id)) return Cover::Lid;
    if (world.grid.fall(over) >= fall::slowest) return Cover::Air;
    if (id < liquid && bands.is_liquid(id)) return Cover::Liquid;
    return bands.is_airy(world.grid.material(over + above)) ? Cover::Air : Cover::Lid;
}

}  // namespace

std::vector<Pool> PoolFinder::find(std::span<Chunk* const> awake) {
    runs_.begin_pass();
    spans_.clear();
    holes_.clear();
    extents_.clear();
    for (Chunk* chunk : awake) seed_from(*chunk);
    // A pool weighs on any that it lies on. The list grows as those are found.
    for (std::size_t next = 0; next < spans_.size();) {
        const Span span = spans_[next++];
        const Point under{span.x, span.bottom + 1};
        const bool is_liquid = world_.materials->bands().is_liquid(world_.grid.material(under));
        if (is_liquid && world_.grid.fall(under) == fall::resting && world_.grid.bounds().contains(under))
            flood(under);
    }

    std::vector<Pool> pools;
    extents_.push_back({empty_id, spans_.size(), holes_.size()});
    for (std::size_t i = 0; i + 1 < extents_.size(); ++i) {
        const Extent& extent = extents_[i];
        const Extent& next = extents_[i + 1];
        pools.push_back({extent.liquid,
                         std::span(spans_).subspan(extent.first_span, next.first_span - extent.first_span),
                         std::span(holes_).subspan(extent.first_hole, next.first_hole - extent.first_hole)});
    }
    return pools;
}

void PoolFinder::seed_from(Chunk& chunk) {
    const Cells& upper = world_.grid.chunk(chunk.position + above).cells;
    StillLiquid still = find_still_liquid(chunk, upper, world_.materials->bands());
    MaskSquare& seeds = still.sinking < churning ? still.cells : still.surfaces;
    if (still.sinking >= churning) {
        // The rest are put off, and must not fall asleep meanwhile.
        for (int y = 0; y < chunk_size; ++y) chunk.stirred[y] |= still.cells[y];
        world_.grid.note_stirred(chunk);
    }
    if (std::ranges::all_of(seeds, [](Mask row) { return row == 0; })) return;

    transpose(seeds);
    for (int x = 0; x < chunk_size; ++x) {
        for_each_bit(seeds[x], [&, skip_to = 0](int y) mutable {
            if (y < skip_to) return;
            const Point cell = chunk.origin() + Point{x, y};
            if (!world_.grid.bounds().contains(cell)) return;
            flood(cell);
            skip_to = y + 1 + runs_.bottom_of(cell) - cell.y;
        });
    }
}

void PoolFinder::flood(Point cell) {
    const Point top{cell.x, runs_.top_of(cell)};
    if (runs_.claim_on(top) >= 0) return;
    const std::size_t first = spans_.size();
    extents_.push_back({world_.grid.material(cell), first, holes_.size()});
    if (admit(top, runs_.bottom_of(cell)) < 0) return extents_.pop_back();
    for (std::size_t next = first; next < spans_.size(); ++next)
        for (const int direction : {-1, 1}) look_beside(next, direction);
}

/// A drop that is falling, sinking or rising is no part of a pool, and nor is liquid that overhangs a drop.
bool PoolFinder::is_passing(MaterialId liquid, Point top, int bottom) {
    constexpr int largest_drop = 4;
    const Grid& grid = world_.grid;
    const Bands& bands = world_.materials->bands();
    const MaterialId over = grid.material(top + above);
    const Point beneath{top.x, bottom + 1};
    const MaterialId under = grid.material(beneath);
    const bool small = bottom - top.y < largest_drop;
    if (small && bands.is_loose(over) && over > liquid) return true;
    const bool gives_way = under < liquid || (bands.is_loose(under) && grid.fall(beneath) >= fall::slowest);
    if (!gives_way) return false;
    if (small && (under == empty_id || !bands.is_airy(over))) return true;
    return !grid.bounds().contains(beneath) || runs_.bottom_of(beneath) - bottom > largest_drop;
}

/// Adds a run to the pool being flooded, and returns its index there; or -1 if it is only passing.
int PoolFinder::admit(Point top, int bottom) {
    const Extent& pool = extents_.back();
    if (is_passing(pool.liquid, top, bottom)) return -1;
    const MaterialId over = world_.grid.material(top + above);
    const int index = static_cast<int>(spans_.size() - pool.first_span);
    runs_.claim(top, index);
    spans_.push_back({top.x, top.y, bottom, cover_of(world_, pool.liquid, top + above), over});
    return index;
}

void PoolFinder::look_beside(std::size_t index, int direction) {
    const Grid& grid = world_.grid;
    const Bands& bands = world_.materials->bands();
    const Span span = spans_[index];
    const int x = span.x + direction;
    if (x < 0 || x >= grid.size().x) return;

    const int number = static_cast<int>(index - extents_.back().first_span);
    int highest = -1;
    int contact = 0;
    bool under_solid = span.cover != Cover::Air;
    for (Point cell{x, span.top}; cell.y <= span.bottom;) {
        const MaterialId id = grid.material(cell);
        const int bottom = runs_.bottom_of(cell);
        const int last = std::min(bottom, span.bottom);
        if (id == extents_.back().liquid && grid.fall(cell) < fall::slowest) {
            const Point top{x, cell.y > span.top ? cell.y : runs_.top_of(cell)};
            int neighbor = runs_.claim_on(top);
            if (neighbor < 0) neighbor = admit(top, bottom);
            if (highest < 0) highest = neighbor;
            contact += last - cell.y + 1;
        }
        if (!bands.is_airy(id))
            under_solid = !bands.is_liquid(id) && (bands.is_fixed(id) || grid.fall(cell) == fall::resting);
        else if (under_solid)
            for (int y = cell.y; y <= last; ++y)
                holes_.push_back({{x, y}, direction, cell.y == span.top ? number : -1});
        cell.y = last + 1;
    }
    spans_[index].beside[direction > 0 ? 1 : 0] = highest;
    if (direction > 0) spans_[index].contact_to_right = contact;
}

}  // namespace scree
