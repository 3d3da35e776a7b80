#include "sim/fluid/tiles.hpp"

#include <algorithm>

namespace scree::fluid {

Tiles::Tiles(Matter& matter)
    : matter_(matter), by_position_(chunks_of(matter.grid.bounds()).size() + ring * 2) {}

Tile& Tiles::add(Point chunk) {
    if (used_ == stock_.size()) stock_.push_back(std::make_unique_for_overwrite<Tile>());
    Tile& tile = *stock_[used_++];
    tile.position = chunk;
    tile.index = none;
    tile.is_wet = false;
    by_position_[chunk + ring] = &tile;
    return tile;
}

Tile& Tiles::at(Point chunk) {
    if (Tile* found = find(chunk)) return *found;
    Tile& tile = add(chunk);
    classify(matter_, tile);
    return tile;
}

void Tiles::clear() {
    for (; used_ > 0; --used_) by_position_[stock_[used_ - 1]->position + ring] = nullptr;
    listed_.clear();
    wet_count_ = 0;
}

void Tiles::add_all(std::span<const Point> chunks, Workers& workers) {
    std::vector<Tile*> added;
    for (const Point chunk : chunks)
        if (find(chunk) == nullptr) added.push_back(&add(chunk));
    workers.for_each(added.size(), 2 * tiles_worth_sharing,
                     [&](std::size_t index) { classify(matter_, *added[index]); });
}

void Tiles::choose_wet(std::vector<Tile*> wet, Workers& workers) {
    listed_ = std::move(wet);
    wet_count_ = listed_.size();
    std::ranges::sort(listed_, {}, [](const Tile* tile) { return by_column(tile->position); });
    std::vector<Point> around;
    for (int index = 0; Tile * tile : listed_) {
        tile->index = index++;
        tile->is_wet = true;
        Rect::sized(tile->position, {1, 1}).grown(1).for_each([&](Point each) { around.push_back(each); });
    }
    add_all(around, workers);
    for (Tile* tile : listed_)
        for (const Side side : sides) tile->beside[side] = find(tile->position + four_neighbors[side]);
    for (const Point position : around) {
        Tile& shore = *find(position);
        if (shore.index != none) continue;
        shore.index = static_cast<int>(listed_.size());
        listed_.push_back(&shore);
        for (int y = 0; y < chunk_size; ++y)
            shore.wall[y] |= std::exchange(shore.liquid[y], 0) | std::exchange(shore.adrift[y], 0);
    }
    matter_.grid.claim_chunks(std::move(around), workers);
}

}  // namespace scree::fluid
