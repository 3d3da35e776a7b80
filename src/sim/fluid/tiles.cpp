#include "sim/fluid/tiles.hpp"
#include <algorithm>

namespace scree::fluid {

namespace {

/// Atoms of still liquid around what moves that the pressure reaches. The rest of a vast lake is a wall.
constexpr int reach_of_pressure = 100'000;

/// Or what floats on it.
bool shares_liquid(const Tile& tile, Side side, const Tile& other) {
    if (is_vertical(side)) {
        const int y = side == up ? 0 : last_in_chunk;
        return (tile.wet_row(y) & other.wet_row(last_in_chunk - y)) != 0;
    }
    const Tile& on_left = side == left ? other : tile;
    const Tile& on_right = side == left ? tile : other;
    Mask shared = 0;
    for (int y = 0; y < chunk_size; ++y) shared |= on_left.wet_row(y) >> last_in_chunk & on_right.wet_row(y);
    return shared != 0;
}

int count_cells(const MaskSquare& mask) {
    int count = 0;
    for (const Mask row : mask) count += std::popcount(row);
    return count;
}

}  // namespace

Tiles::Tiles(World& world) : world_(world), by_position_(chunks_of(world.grid.bounds()).size() + ring * 2) {}

Tile& Tiles::add(Point chunk) {
    if (used_ == stock_.size()) stock_.emplace_back();
    Tile& tile = stock_[used_++];
    tile.position = chunk;
    tile.index = -1;
    tile.is_wet = false;
    by_position_[chunk + ring] = &tile;
    return tile;
}

Tile& Tiles::at(Point chunk) {
    if (Tile* found = find(chunk)) return *found;
    Tile& tile = add(chunk);
    classify(world_, tile);
    return tile;
}

/// Returns those that are new.
std::vector<Tile*> Tiles::add_all(std::span<const Point> chunks, Workers& workers) {
    std::vector<Tile*> added;
    for (const Point chunk : chunks)
        if (find(chunk) == nullptr) added.push_back(&add(chunk));
    workers.for_each(added.size(), 3 * tiles_worth_sharing,
                     [&](std::size_t index) { classify(world_, *added[index]); });
    return added;
}

void Tiles::gather(std::span<const Point> seeds, Workers& workers) {
    for (; used_ > 0; --used_) by_position_[stock_[used_ - 1].position + ring] = nullptr;
    listed_ = add_all(seeds, workers);
    std::erase_if(listed_, [](const Tile* tile) { return is_clear(tile->liquid); });
    std::vector<Point> around;
    for (Tile* tile : listed_) {
        tile->is_wet = true;
        Rect::sized(tile->position, {1, 1}).grown(1).for_each([&](Point each) { around.push_back(each); });
    }
    add_all(around, workers);

    int reach = reach_of_pressure;
    for (std::size_t next = 0; next < listed_.size(); ++next) {
        Tile& tile = *listed_[next];
        for (const Side side : sides) {
            Tile& other = at(tile.position + four_neighbors[side]);
            tile.beside[side] = &other;
            if (other.is_wet || reach <= 0 || !shares_liquid(tile, side, other)) continue;
            other.is_wet = true;
            reach -= count_cells(other.liquid);
            listed_.push_back(&other);
        }
    }
    std::ranges::sort(listed_, {}, [](const Tile* tile) { return by_column(tile->position); });
    wet_count_ = listed_.size();
    list_shores(workers);
}

/// Liquid that is not simulated is a wall to that which is.
void Tiles::list_shores(Workers& workers) {
    for (int index = 0; Tile * tile : listed_) tile->index = index++;
    std::vector<Point> positions;
    for (std::size_t index = 0; index < wet_count_; ++index) {
        Rect::sized(listed_[index]->position, {1, 1}).grown(1).for_each([&](Point position) {
            Tile& shore = at(position);
            if (shore.index >= 0) return;
            shore.index = static_cast<int>(listed_.size());
            listed_.push_back(&shore);
            positions.push_back(position);
            for (int y = 0; y < chunk_size; ++y)
                shore.wall[y] |= std::exchange(shore.liquid[y], 0) | std::exchange(shore.adrift[y], 0);
        });
    }
    world_.grid.claim_chunks(std::move(positions), workers);
}

}  // namespace scree::fluid
