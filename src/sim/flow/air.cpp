#include "sim/flow/air.hpp"
#include "sim/flow/spans.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

namespace {

class AirSurvey {
public:
    AirSurvey(const World& world, Tiles& tiles) : grid_(world.grid), tiles_(tiles) {}

    std::vector<Pocket> pockets{1};

    void explore(Tile& tile, int y, Mask cells) {
        while ((cells &= tile.air[y] & ~(tile.open_sky[y] | tile.sealed[y])) != 0) {
            spans_.clear();
            size_ = 0;
            reaches_sky_ = false;
            flood(
                tiles_, {&tile, y, bit(lowest_bit(cells))}, pending_,
                [&](const Span& span) { return take(span); }, [&] { return reaches_sky_; });
            reaches_sky_ ? open_up() : seal();
        }
    }

private:
    Mask take(const Span& offer) {
        Tile& tile = *offer.tile;
        const Mask run = runs_through(offer.cells, tile.air[offer.y] & ~tile.sealed[offer.y]);
        if (run == 0) return 0;
        const Span span{&tile, offer.y, run};
        size_ += std::popcount(run);
        const Point last = tile.origin() + Point{highest_bit(run), span.y};
        reaches_sky_ = (run & tile.open_sky[span.y]) != 0 || size_ > largest_pocket || last.y == 0 ||
                       !grid_.bounds().contains(last);
        tile.sealed[span.y] |= run;
        spans_.push_back(span);
        return run;
    }

    void open_up() const {
        for (const Span& span : spans_) {
            span.tile->sealed[span.y] &= ~span.cells;
            span.tile->open_sky[span.y] |= span.cells;
        }
    }

    void seal() {
        Rect box = Rect::sized(spans_.front().first(), {1, 1});
        for (const Span& span : spans_) {
            span.label(static_cast<int>(pockets.size()));
            if (size_ <= largest_bubble && span.tile->is_wet) span.tile->bubbles[span.y] |= span.cells;
            box = box.joined(
                Rect::sized(span.first(), {highest_bit(span.cells) - lowest_bit(span.cells) + 1, 1}));
        }
        pockets.push_back({box, size_});
    }

    const Grid& grid_;
    Tiles& tiles_;
    std::vector<Span> pending_;
    std::vector<Span> spans_;
    int size_ = 0;
    bool reaches_sky_ = false;
};

}  // namespace

std::vector<Pocket> find_pockets(const World& world, Tiles& tiles) {
    AirSurvey survey(world, tiles);
    for (Tile* tile : tiles.wet()) {
        for (int y = 0; y < chunk_size; ++y) {
            const Mask wet = tile->liquid[y] | tile->adrift[y];
            if (wet == 0) continue;
            survey.explore(y > 0 ? *tile : *tile->beside[up], (y - 1) & last_in_chunk, wet);
            survey.explore(*tile->beside[left], y, wet << last_in_chunk);
            survey.explore(*tile, y, wet << 1 | wet >> 1);
            survey.explore(*tile->beside[right], y, wet >> last_in_chunk);
            survey.explore(y < last_in_chunk ? *tile : *tile->beside[down], (y + 1) & last_in_chunk, wet);
        }
    }
    return std::move(survey.pockets);
}

}  // namespace scree::flow
