// The part of PoolFinder that keeps the liquid over a hole in a floor within its pool. Left to fall freely,
// it would open a shaft of air up to the surface.

#include <utility>

#include "sim/liquid/pools.hpp"

namespace scree {

namespace {

constexpr int least_depth = 4;

}  // namespace

/// How wide the gap is that starts beside the foot of a span; 0 if there is none, or if the pool is too
/// shallow to close over it.
int PoolFinder::drain_width(const Span& bank, int direction) {
    const Grid& grid = world_.grid;
    const Bands& bands = world_.materials->bands();
    const Point bed{bank.x, bank.bottom + 1};
    const auto is_falling = [&](Point cell) {
        return bands.is_liquid(grid.material(cell)) && grid.fall(cell) >= fall::slowest;
    };
    // A layer that lies on another liquid goes down only where that does.
    const auto is_open = [&](Point cell) {
        return is_falling(cell) || (bands.is_airy(grid.material(cell)) && !bands.is_liquid(grid.material(bed)));
    };
    if (bank.depth() < least_depth || bank.cover == Cover::Lid || bed.y >= grid.size().y) return 0;
    if (!is_open(bed + Point{direction, 0}) || is_open(bed) || grid.is_owned(bed)) return 0;

    for (int width = 0; width <= 2 * bank.depth(); ++width) {
        const Point gap = bed + Point{direction * (width + 1), 0};
        if (!is_open(gap)) return width;
        if (!grid.bounds().contains(gap) || !is_open(gap + above) || runs_.is_claimed(gap + above)) return 0;
    }
    return 0;
}

/// Stops the liquid that stands in a column beside `bank`, and makes a span of it, which may be empty.
int PoolFinder::admit_over_drain(const Span& bank, int x) {
    Grid& grid = world_.grid;
    Span span = bank;
    span.x = x;
    span.top = bank.bottom + 1;
    span.beside = {-1, -1};
    span.over_drain = true;
    for (Point cell{x, bank.bottom};
         cell.y >= bank.top && grid.material(cell) == extents_.back().liquid && !runs_.is_claimed(cell);
         --cell.y) {
        Atom atom = grid.get(cell);
        atom.fall = fall::resting;
        grid.set(cell, atom);
        span.top = cell.y;
    }
    return add(span);
}

/// A drain is seen only from the bank with the higher bed, which may be joined to this pool by nothing else.
void PoolFinder::admit_far_bank(const Span& bank, int direction) {
    const Grid& grid = world_.grid;
    const MaterialId liquid = extents_.back().liquid;
    const Point start{bank.x + direction, bank.top + least_depth};
    Point far = start;
    if (far.y > bank.bottom) return;
    while (grid.material(far) == liquid && grid.fall(far) >= fall::slowest &&
           std::abs(far.x - bank.x) < bank.depth())
        far.x += direction;
    if (far == start || grid.material(far) != liquid || !grid.bounds().contains(far) || runs_.is_claimed(far))
        return;
    const Span other{far.x, runs_.top_of(far), runs_.bottom_of(far), Cover::Air};
    if (drain_width(other, -direction) > 0) admit(other.top_cell(), other.bottom);
}

bool PoolFinder::cross_drain(int index, int direction) {
    const Span bank = spans_[index];
    const int first_span = static_cast<int>(extents_.back().first_span);
    const auto link = [&](int from, int to) {
        const int contact = std::max(1, std::min(spans_[from].depth(), spans_[to].depth()));
        spans_[from].note_beside(direction, to - first_span, contact);
        spans_[to].note_beside(-direction, from - first_span, contact);
    };
    const int reached = bank.beside[direction > 0 ? 1 : 0];
    if (reached >= 0) return true;  // from the far bank

    const int width = drain_width(bank, direction);
    if (width == 0) {
        admit_far_bank(bank, direction);
        return false;
    }
    for (int across = 1; across <= width; ++across) {
        const int next = admit_over_drain(bank, bank.x + direction * across);
        link(std::exchange(index, next), next);
    }

    // The far bank's bed may be higher, so it is looked for from the top.
    Point far{bank.x + direction * (width + 1), bank.top};
    if (!world_.grid.bounds().contains(far)) return true;
    while (far.y <= bank.bottom &&
           (world_.grid.material(far) != extents_.back().liquid || world_.grid.fall(far) >= fall::slowest))
        ++far.y;
    if (far.y > bank.bottom) return true;
    const int other =
        runs_.is_claimed(far) ? span_at(far) : admit({far.x, runs_.top_of(far)}, runs_.bottom_of(far));
    if (other >= first_span) link(index, other);
    return true;
}

}  // namespace scree
