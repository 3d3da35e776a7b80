#include "sim/gas/pockets.hpp"

namespace scree::gas {

namespace {

int count_cells(std::span<const Span> spans) {
    int count = 0;
    for (const Span& span : spans) count += std::popcount(span.cells);
    return count;
}

/// Calls `visit` with the cells that share a side with a span, in up to five rows.
void for_each_neighbor(const Span& span, Tiles& tiles, auto visit) {
    const auto offer = [&](Point chunk_step, int y, Mask cells) {
        const Point position = span.tile->position + chunk_step;
        if (cells != 0 && tiles.covers(position))
            visit(Span{chunk_step == here ? span.tile : &tiles.at(position), y & last_in_chunk, cells});
    };
    offer(chunk_of({0, span.y - 1}), span.y - 1, span.cells);
    offer({-1, 0}, span.y, span.cells << last_in_chunk);
    offer(here, span.y, span.cells << 1 | span.cells >> 1);
    offer({1, 0}, span.y, span.cells >> last_in_chunk);
    offer(chunk_of({0, span.y + 1}), span.y + 1, span.cells);
}

/// Returns whether any vapor in the spans lies directly under a solid. Vapor that is free to rise does not
/// count, because it can release its extra volume when it reaches a surface.
bool traps_vapor(const Matter& matter, std::span<const Span> spans) {
    bool traps = false;
    for (const Span& span : spans) {
        for_each_bit(span.cells & span.tile->vacant[span.y] & ~span.tile->empty[span.y], [&](int x) {
            const Point cell = span.tile->origin() + Point{x, span.y};
            traps = traps || ((*matter.materials)[matter.grid.material(cell)].is_vapor() &&
                              matter.materials->bands().solids.contains(matter.grid.material(cell + above)));
        });
    }
    return traps;
}

bool is_in_sky(const Grid& grid, const Span& span) {
    const Point last = span.tile->origin() + Point{highest_bit(span.cells), span.y};
    return last.y == 0 || !grid.bounds().contains(last);
}

/// Builds a pocket from its spans. It marks them as sealed, but does not label them with an index.
Pocket pocket_of(const Matter& matter, std::vector<Span> spans, int neck) {
    assert(!spans.empty() && neck >= 0);
    Pocket pocket{.box = Rect::sized(spans.front().first(), {1, 1}), .neck = neck};
    for (const Span& span : spans) {
        span.tile->sealed[span.y] |= span.cells;
        pocket.volume += std::popcount(span.cells & span.tile->vacant[span.y]);
        pocket.box = pocket.box.joined(span.box());
    }
    const bool is_small = neck == 0 && count_cells(spans) < smallest_chamber;
    pocket.traps_vapor = is_small && traps_vapor(matter, spans);
    pocket.is_bubble = is_small && !pocket.traps_vapor && count_cells(spans) <= largest_bubble;
    for (const Span& span : spans)
        if (pocket.is_bubble && span.tile->is_wet)
            span.tile->bubbles[span.y] |= span.cells & span.tile->air[span.y];
    pocket.spans = std::move(spans);
    return pocket;
}

/// Marks the air that the sky reaches by going down and sideways, which is most of the open air. This costs far
/// less than flooding it.
void let_sky_in(Tile& tile, Mask from_above, const Tile* on_left) {
    for (int y = 0; y < chunk_size; ++y) {
        const Mask passable = tile.passable(y);
        const Mask seeds =
            (from_above | (on_left != nullptr ? on_left->open_sky[y] >> last_in_chunk : 0)) & passable;
        from_above = tile.open_sky[y] = seeds == passable || seeds == 0 ? seeds : runs_through(seeds, passable);
    }
}

/// Gathers all the tiny empty bubbles of a tile into one pocket, called froth, which saves a flood fill for
/// each. A bubble qualifies unless it is connected to a straight run of four air cells, to a gas, or to the
/// tile's border.
void gather_froth(Tile& tile, std::vector<Pocket>& pockets) {
    MaskSquare air;
    MaskSquare joined;
    for (int y = 0; y < chunk_size; ++y) air[y] = tile.passable(y) & ~tile.open_sky[y];
    if (is_clear(air)) return;
    for (int y = 0; y < chunk_size; ++y) {
        const Mask own = air[y];
        const Mask border = y == 0 || y == last_in_chunk
                                ? all_bits
                                : bit(0) | bit(last_in_chunk) | tile.open_sky[y - 1] | tile.open_sky[y + 1];
        const Mask upright = y < chunk_size - 3 ? air[y + 1] & air[y + 2] & air[y + 3] : 0;
        joined[y] = own & ((own >> 1 & own >> 2 & own >> 3) | upright | border |
                           (tile.vacant[y] & ~tile.empty[y]) | tile.pores[y]);
    }
    for (Mask grown = all_bits; grown != 0;) {
        grown = 0;
        const auto grow = [&](int y, Mask beside) {
            const Mask more = air[y] & ~joined[y] & (beside | joined[y] << 1 | joined[y] >> 1);
            if (more != 0) joined[y] = runs_through(joined[y] | more, air[y]);
            grown |= more;
        };
        for (int y = 0; y < chunk_size; ++y) grow(y, y > 0 ? joined[y - 1] : 0);
        for (int y = last_in_chunk; y-- > 0;) grow(y, joined[y + 1]);
    }
    Pocket froth{.is_bubble = true, .is_froth = true};
    for (int y = 0; y < chunk_size; ++y) {
        const Span span{&tile, y, air[y] & ~joined[y]};
        if (span.cells == 0) continue;
        tile.bubbles[y] |= span.cells;
        tile.sealed[y] |= span.cells;
        froth.box = froth.spans.empty() ? span.box() : froth.box.joined(span.box());
        froth.spans.push_back(span);
    }
    if (!froth.spans.empty()) pockets.push_back(std::move(froth));
}

/// Returns the pockets that touch a tile's liquid and do not reach the tile's border.
std::vector<Pocket> pockets_within(const Matter& matter, Tile& tile) {
    std::vector<Pocket> pockets;
    gather_froth(tile, pockets);
    MaskSquare leading_out = tile.open_sky;
    std::vector<Span> spans;
    const auto take = [&](int y, Mask seeds) {
        const Mask cells = runs_through(seeds, tile.passable(y) & ~tile.sealed[y]);
        tile.sealed[y] |= cells;
        if (cells != 0) push_in_place(spans, {&tile, y, cells});
    };
    const auto is_shut_in = [&](int y, Mask start) {
        spans.clear();
        take(y, start);
        for (std::size_t next = 0; next < spans.size();) {
            const Span span = spans[next++];
            if (span.y == 0 || span.y == last_in_chunk || is_in_sky(matter.grid, span) ||
                (span.cells & (bit(0) | bit(last_in_chunk) | leading_out[span.y])) != 0)
                return false;
            take(span.y - 1, span.cells);
            take(span.y + 1, span.cells);
        }
        return true;
    };

    const auto wet = [&](int y) { return tile.liquid[y] | tile.adrift[y]; };
    for (int y = 1; y < last_in_chunk; ++y) {
        Mask starts = tile.air[y] & (wet(y - 1) | wet(y) << 1 | wet(y) >> 1 | wet(y + 1));
        while ((starts &= ~(tile.sealed[y] | leading_out[y])) != 0) {
            if (is_shut_in(y, bit(lowest_bit(starts)))) {
                pockets.push_back(pocket_of(matter, spans, 0));
                continue;
            }
            for (const Span& span : spans) {
                tile.sealed[span.y] &= ~span.cells;
                leading_out[span.y] |= span.cells;
            }
        }
    }
    return pockets;
}

}  // namespace

PocketFinder::PocketFinder(const Matter& matter, Tiles& tiles, std::vector<Pocket>& pockets)
    : matter_(matter), grid_(matter.grid), tiles_(tiles), pockets_(pockets) {
    pockets.assign(1, {.is_open = true});
}

void PocketFinder::explore_within_tiles(Workers& workers) {
    const std::span wet = tiles_.wet();
    // The wet tiles are sorted by column, so the tile above each one is done already, unless it is dry.
    constexpr int most_dry_tiles_above = 8;
    for (Tile* tile : wet) {
        int top = tile->position.y;
        const auto is_dry = [&](int y) {
            const Tile* other = tiles_.find({tile->position.x, y});
            return other == nullptr || !other->is_wet;
        };
        while (top > 0 && is_dry(top - 1) && tile->position.y - top < most_dry_tiles_above) --top;
        if (top > 0 && is_dry(top - 1)) top = tile->position.y;
        for (Point position{tile->position.x, top}; position.y <= tile->position.y; ++position.y)
            let_sky_in(tiles_.at(position),
                       position.y == 0 ? all_bits : tiles_.at(position + above).open_sky.back(),
                       tiles_.find(position + Point{-1, 0}));
    }
    std::vector<std::vector<Pocket>> found(wet.size());
    workers.for_each(wet.size(), 2 * tiles_worth_sharing,
                     [&](std::size_t index) { found[index] = pockets_within(matter_, *wet[index]); });
    std::vector<std::size_t> firsts;
    firsts.reserve(found.size());
    std::size_t count = pockets_.size();
    for (const std::vector<Pocket>& pockets : found)
        firsts.push_back(std::exchange(count, count + pockets.size()));
    pockets_.resize(count);
    workers.for_each(wet.size(), 8 * tiles_worth_sharing, [&](std::size_t index) {
        for (std::size_t air = firsts[index]; Pocket & pocket : found[index]) {
            for (const Span& span : pocket.spans) span.label(static_cast<int>(air));
            pockets_[air++] = std::move(pocket);
        }
    });
}

void PocketFinder::explore(Span span) {
    Tile& tile = *span.tile;
    while ((span.cells &= tile.air[span.y] & ~(tile.open_sky[span.y] | tile.sealed[span.y])) != 0) {
        spans_.clear();
        size_ = 0;
        reaches_sky_ = false;
        flood(
            tiles_, {&tile, span.y, bit(lowest_bit(span.cells))}, pending_,
            [&](const Span& offer) { return take(offer); }, [&] { return reaches_sky_; });
        if (!reaches_sky_) {
            seal(spans_, 0);
            continue;
        }
        for (const Span& each : spans_) {
            each.tile->sealed[each.y] &= ~each.cells;
            each.tile->open_sky[each.y] |= each.cells;
        }
    }
}

void PocketFinder::explore(Rect area) {
    area = area.clipped_to(grid_.bounds());
    if (area.empty()) return;
    chunks_of(area).for_each([&](Point position) {
        Tile& tile = tiles_.at(position);
        const Rect part = area.clipped_to(area_of_chunk(tile.position));
        for (int y = part.top; y < part.bottom; ++y)
            explore({&tile, y & last_in_chunk, bits_within_chunk(part.left, part.right - 1)});
    });
}

void PocketFinder::explore_around(Span span) {
    if (span.cells != 0) for_each_neighbor(span, tiles_, [&](const Span& each) { explore(each); });
}

/// One step of the flood fill: claims the free runs of air that pass through `offer`, and returns them.
Mask PocketFinder::take(const Span& offer) {
    Tile& tile = *offer.tile;
    const Span span{&tile, offer.y, runs_through(offer.cells, tile.passable(offer.y) & ~tile.sealed[offer.y])};
    if (span.cells == 0) return 0;
    size_ += std::popcount(span.cells);
    reaches_sky_ =
        (span.cells & tile.open_sky[span.y]) != 0 || size_ > largest_pocket || is_in_sky(grid_, span);
    tile.sealed[span.y] |= span.cells;
    push_in_place(spans_, span);
    return span.cells;
}

void PocketFinder::seal(std::vector<Span> spans, int neck) {
    for (const Span& span : spans) span.label(static_cast<int>(pockets_.size()));
    pockets_.push_back(pocket_of(matter_, std::move(spans), neck));
}

// A breadth-first search grows a front outward, one cell per step. The neck is the narrowest front that has
// enough volume behind it for its width.
bool PocketFinder::seal_at_neck(std::vector<Span> spans, int least_depth) {
    for (const Span& span : spans) span.tile->sealed[span.y] |= span.cells;
    int behind = count_cells(spans);
    const int most_cells = behind + farthest_neck * widest_vent;
    struct Neck {
        std::size_t spans = 0;
        int width = widest_vent;
    } best;
    bool reaches_sky = false;
    for (std::size_t front = 0, step = 0; step < farthest_neck && behind < most_cells && !reaches_sky; ++step) {
        const std::size_t end = spans.size();
        for (; front < end; ++front) {
            for_each_neighbor(Span(spans[front]), tiles_, [&](Span next) {
                next.cells &=
                    next.tile->passable(next.y) & ~(next.tile->sealed[next.y] | next.tile->marked[next.y]);
                if (next.cells == 0) return;
                next.tile->sealed[next.y] |= next.cells;
                reaches_sky = reaches_sky || is_in_sky(grid_, next);
                push_in_place(spans, next);
            });
        }
        const int width = count_cells(std::span(spans).subspan(end));
        if (width <= best.width && behind >= least_depth * std::max(width, 1)) best = {end, width};
        if (width == 0) break;
        behind += width;
    }
    const bool is_found = best.spans > 0;
    for (const Span& span : std::span(spans).subspan(is_found ? best.spans : 0))
        span.tile->sealed[span.y] &= ~span.cells;
    spans.resize(best.spans);
    if (is_found) seal(std::move(spans), best.width);
    return is_found;
}

}  // namespace scree::gas
