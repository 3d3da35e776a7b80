#include "sim/liquid/advection/scratch_buffer.hpp"

namespace scree::liquid {

void ScratchBuffer::clear() {
    for (const Point position : positions_) by_position_[position + ring] = {};
    positions_.clear();
    moving_.clear();
    pages_.clear();
    strips_.clear();
}

void ScratchBuffer::add_moving(Rect box) {
    assert(chunks_of(box).size() == (Point{1, 1}));
    moving_.push_back(box);
    positions_.push_back(chunk_of(box.corner()));
    by_position_[positions_.back() + ring] = {.box = moving_.size(), .is_listed = true};
}

bool ScratchBuffer::has_atoms_in(Rect area) const {
    bool found = false;
    chunks_of(area).for_each([&](Point position) {
        const std::size_t box = by_position_.at(position + ring).box;
        found = found || (box != 0 && moving_[box - 1].overlaps(area));
    });
    return found;
}

void ScratchBuffer::lay_out(Matter& matter, Tiles& tiles, std::span<const Rect> others) {
    // A missing page counts as a wall, so the boundary of a closed world needs none.
    const auto has_room = [&](Point position) {
        return matter.grid.edges() == Edges::Open ? tiles.covers(position) : matter.grid.holds_chunk(position);
    };
    for (const std::span<const Rect> boxes : {std::span<const Rect>(moving_), others})
        for (const Rect box : boxes)
            chunks_of(box.grown(Page::margin)).for_each([&](Point position) {
                if (has_room(position) && !std::exchange(by_position_[position + ring].is_listed, true))
                    positions_.push_back(position);
            });
    std::ranges::sort(positions_, {}, by_column);
    while (stock_.size() < positions_.size()) stock_.push_back(std::make_unique_for_overwrite<Page>());
    for (const Point position : positions_) {
        Page& page = *stock_[pages_.size()];
        by_position_[position + ring].page = pages_.emplace_back(&page);
        page.first = static_cast<int>(pages_.size()) * chunk_area;
        page.tile = &tiles.at(position);
        matter.grid.claim_chunk(position);
    }
    for (std::size_t index = 0, start = 0; index < pages_.size(); ++index) {
        Page& page = *pages_[index];
        for (int each = 0; each < std::ssize(page.around); ++each)
            page.around[each] = find(positions_[index] + Point{each % 3 - 1, each / 3 - 1});
        if (page.neighbor(below) == nullptr) {
            strips_.emplace_back(&pages_[start], index + 1 - start);
            start = index + 1;
        }
    }
    resize_scratch(sources, (pages_.size() + 1) * chunk_area);
    sources[0] = Marker::wall;
}

}  // namespace scree::liquid
