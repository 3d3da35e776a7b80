#pragma once

#include "sim/fluid/tiles.hpp"
#include "sim/push_in_place.hpp"

namespace scree::fluid {

/// Some cells of one row of a tile.
struct Span {
    Tile* tile = nullptr;
    int y = 0;
    Mask cells = 0;

    Point first() const { return tile->origin() + Point{lowest_bit(cells), y}; }
    Rect box() const { return Rect::sized(first(), {highest_bit(cells) - lowest_bit(cells) + 1, 1}); }
    void label(int number) const { set_labels(*tile, y, cells, number); }
    /// Calls `visit` with each label that its cells have, and those that have it.
    void for_each_label(auto visit) const {
        for (Mask left_over = cells; left_over != 0;) {
            const int number = tile->label({lowest_bit(left_over), y});
            const Mask alike = find_label(*tile, y, left_over, number);
            left_over &= ~alike;
            visit(number, alike);
        }
    }
};

/// The cells of a span that have nothing of `row_of` on a side. That gives a tile's row. The
/// span must have been flooded, which makes the tiles beside it.
Mask edge_of(const Span& span, Side side, const Tiles& tiles, auto row_of) {
    const auto beyond = [&](int y) {
        return row_of(*tiles.find(span.tile->position + four_neighbors[side]), y);
    };
    if (is_vertical(side)) {
        const int y = span.y + four_neighbors[side].y;
        return span.cells & ~(y >> chunk_bits == 0 ? row_of(*span.tile, y) : beyond(y & last_in_chunk));
    }
    const Mask row = row_of(*span.tile, span.y);
    if (side == left)
        return span.cells & ~(row << 1 | (has_bit(span.cells, 0) ? beyond(span.y) >> last_in_chunk : 0));
    return span.cells &
           ~(row >> 1 | (has_bit(span.cells, last_in_chunk) ? beyond(span.y) << last_in_chunk : 0));
}

/// The unbroken stretches of `within` that have any of `seeds`.
constexpr Mask runs_through(Mask seeds, Mask within) {
    Mask reached = seeds & within;
    // A carry runs up each stretch from its seed; going down takes doubling steps.
    reached |= ((within + reached) ^ within) & within;
    for (int step = 1; step < chunk_size; step *= 2) {
        reached |= within & (reached >> step);
        within &= within >> step;
    }
    return reached;
}

/// Floods from `start`, upward first. `take` is offered cells, and returns those of their row that it has
/// added. It ends early when `is_done`.
void flood(Tiles& tiles, Span start, std::vector<Span>& pending, auto take, auto is_done) {
    const auto offer = [&](const Span& from, Point chunk_step, int y, Mask cells) {
        const Point position = from.tile->position + chunk_step;
        if (cells != 0 && tiles.covers(position))
            push_in_place(pending,
                          {chunk_step == here ? from.tile : &tiles.at(position), y & last_in_chunk, cells});
    };
    pending.assign(1, start);
    while (!pending.empty() && !is_done()) {
        Span span = pending.back();
        pending.pop_back();
        span.cells = take(span);
        if (span.cells == 0) continue;
        offer(span, chunk_of({0, span.y + 1}), span.y + 1, span.cells);
        offer(span, {1, 0}, span.y, span.cells >> last_in_chunk);
        offer(span, chunk_of({0, span.y - 1}), span.y - 1, span.cells);
        // Tiles are gone through from the left, so what is known lies that way.
        offer(span, {-1, 0}, span.y, span.cells << last_in_chunk);
    }
}

}  // namespace scree::fluid
