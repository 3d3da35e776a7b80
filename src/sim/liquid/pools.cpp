#include "sim/liquid/pools.hpp"

#include <utility>

namespace scree {
namespace {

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

std::vector<Pool> PoolFinder::find(Workers& workers, std::span<Chunk* const> awake) {
    runs_.begin_pass();
    for (const Span& span : spans_) latest_in_column_[span.x] = -1;
    spans_.clear();
    holes_.clear();
    extents_.clear();

    constexpr std::size_t worth_sharing = 64;
    seeds_.resize(awake.size());
    workers.for_each(awake.size(), worth_sharing, [&](std::size_t index) {
        seeds_[index] = find_seeds(world_.grid, *awake[index], world_.materials->bands());
    });
    for (std::size_t index = 0; index < awake.size(); ++index) seed_from(awake[index]->origin(), seeds_[index]);
    // A pool weighs on any that it lies on. The list grows as those are found.
    for (std::size_t next = 0; next < spans_.size();) {
        const Span& span = spans_[next++];
        const Point under{span.x, span.bottom + 1};
        const bool is_liquid = world_.materials->bands().is_liquid(world_.grid.material(under));
        if (is_liquid && world_.grid.fall(under) == fall::resting && world_.grid.bounds().contains(under) &&
            !runs_.is_claimed(under))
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

void PoolFinder::seed_from(Point origin, const MaskSquare& seeds) {
    if (is_clear(seeds)) return;
    for (int x = 0; x < chunk_size; ++x) {
        for (Mask left = seeds[x]; left != 0 && (left &= ~runs_.claims_around(origin + Point{x, 0})) != 0;) {
            const Point cell = origin + Point{x, lowest_bit(left)};
            if (!world_.grid.bounds().contains(cell)) break;
            left &= ~bits_within_chunk(cell.y, flood(cell));
        }
    }
}

int PoolFinder::flood(Point cell) {
    const int bottom = runs_.bottom_of(cell);
    extents_.push_back({world_.grid.material(cell), spans_.size(), holes_.size()});
    const int first = admit({cell.x, runs_.top_of(cell)}, bottom);
    if (first < 0) extents_.pop_back();
    for (int next = first; next >= 0 && next < std::ssize(spans_); ++next)
        for (const int direction : {-1, 1}) look_beside(next, direction);
    return bottom;
}

/// A drop that is falling, sinking or rising is no part of a pool, and nor is liquid that overhangs a drop.
bool PoolFinder::is_passing(Point top, int bottom) {
    constexpr int largest_drop = 4;
    const MaterialId liquid = extents_.back().liquid;
    const Grid& grid = world_.grid;
    const Bands& bands = world_.materials->bands();
    const MaterialId over = grid.material(top + above);
    const Point beneath{top.x, bottom + 1};
    const MaterialId under = grid.material(beneath);
    const bool small = bottom - top.y < largest_drop;
    if (small && bands.is_loose(over) && (over > liquid || grid.fall(beneath) == fall::sinking)) return true;
    const bool gives_way = under < liquid || (bands.is_loose(under) && grid.fall(beneath) >= fall::slowest);
    if (!gives_way) return false;
    if (small && (under == empty_id || !bands.is_airy(over))) return true;
    return !grid.bounds().contains(beneath) || runs_.bottom_of(beneath) - bottom > largest_drop;
}

float PoolFinder::load_on(Point top) {
    const MaterialTable& materials = *world_.materials;
    const MaterialId liquid = extents_.back().liquid;
    double load = 0;
    for (Point cell = top + above; cell.y >= 0 && floats_on(world_, liquid, cell);) {
        const int thickness = cell.y + 1 - runs_.top_of(cell);
        load += thickness * materials[world_.grid.material(cell)].density;
        cell.y -= thickness;
    }
    return static_cast<float>(load / materials[liquid].density);
}

/// Adds a run to the pool being flooded, and returns its index among all spans; or -1 if it is only passing.
int PoolFinder::admit(Point top, int bottom) {
    if (is_passing(top, bottom)) return -1;
    const Cover cover = cover_of(world_, extents_.back().liquid, top + above);
    return add({top.x, top.y, bottom, cover, world_.grid.material(top + above),
                cover == Cover::Liquid ? load_on(top) : 0});
}

int PoolFinder::add(Span span) {
    const int index = static_cast<int>(spans_.size());
    runs_.claim(span.top_cell(), span.bottom);
    span.earlier_in_column = std::exchange(latest_in_column_[span.x], index);
    spans_.push_back(span);
    return index;
}

void PoolFinder::add_holes(Hole highest, int bottom) {
    for (Hole hole = highest; hole.cell.y <= bottom; ++hole.cell.y) holes_.push_back(hole);
}

/// A flood moves from column to column, so the span is nearly always the last that was found in its own.
int PoolFinder::span_at(Point claimed) const {
    int index = latest_in_column_[claimed.x];
    while (claimed.y < spans_[index].top || claimed.y > spans_[index].bottom)
        index = spans_[index].earlier_in_column;
    return index;
}

[[gnu::flatten]] void PoolFinder::look_beside(int index, int direction) {
    const Point start = spans_[index].top_cell() + Point{direction, 0};
    if (start.x < 0 || start.x >= world_.grid.size().x || spans_[index].over_drain) return;

    const int first_span = static_cast<int>(extents_.back().first_span);
    // In open water, one span that is already known lies all along this one.
    if (const int known = latest_in_column_[start.x];
        known >= first_span && spans_[known].top <= start.y && spans_[known].bottom >= spans_[index].bottom)
        return spans_[index].note_beside(direction, known - first_span, spans_[index].depth());

    if (!cross_drain(index, direction)) walk_down_side(index, direction);
}

/// Takes in the pool's runs that touch one side of a span, and the holes there.
void PoolFinder::walk_down_side(int index, int direction) {
    const Grid& grid = world_.grid;
    const Bands& bands = world_.materials->bands();
    const Point start = spans_[index].top_cell() + Point{direction, 0};
    const int first_span = static_cast<int>(extents_.back().first_span);
    const int bottom = spans_[index].bottom;
    int highest = -1;
    int contact = 0;
    int face_of = index - first_span;  // only the first run reaches the span's top
    bool under_solid = spans_[index].cover != Cover::Air;
    for (Point cell = start; cell.y <= bottom; face_of = -1) {
        const MaterialId id = grid.material(cell);
        int neighbor = runs_.is_claimed(cell) ? span_at(cell) : -1;
        const int run_bottom = neighbor >= 0 ? spans_[neighbor].bottom : runs_.bottom_of(cell);
        const int last = std::min(run_bottom, bottom);
        if (id == extents_.back().liquid && (neighbor >= 0 || grid.fall(cell) < fall::slowest)) {
            const bool may_reach_higher = cell == start;
            if (neighbor < 0)
                neighbor = admit({cell.x, may_reach_higher ? runs_.top_of(cell) : cell.y}, run_bottom);
            if (highest < 0 && neighbor >= 0) highest = neighbor - first_span;
            contact += last - cell.y + 1;
            under_solid = false;
        } else if (!bands.is_airy(id)) {
            under_solid = !bands.is_liquid(id) && (bands.is_fixed(id) || grid.fall(cell) == fall::resting);
        } else if (under_solid) {
            add_holes({cell, direction, face_of}, last);
        }
        cell.y = last + 1;
    }
    spans_[index].note_beside(direction, highest, contact);
}

}  // namespace scree
