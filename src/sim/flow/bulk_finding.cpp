#include <ranges>
#include "scree/base/disjoint_sets.hpp"
#include "sim/flow/bulk.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

namespace {

/// A bit for each block of a tile.
using BlockRows = std::array<std::uint16_t, blocks_across>;

/// The blocks that have any of the cells that `row_at` gives.
BlockRows blocks_with(auto row_at) {
    BlockRows blocks;
    for (int y = 0; y < chunk_size; y += block_size) {
        Mask any = row_at(y) | row_at(y + 1) | row_at(y + 2) | row_at(y + 3);
        // Every fourth bit is gathered at the low end.
        any = (any | any >> 1 | any >> 2 | any >> 3) & 0x1111'1111'1111'1111;
        any = (any | any >> 3) & 0x0303'0303'0303'0303;
        any = (any | any >> 6) & 0x000F'000F'000F'000F;
        any = (any | any >> 12) & 0x0000'00FF'0000'00FF;
        blocks[y / block_size] = static_cast<std::uint16_t>(any | any >> 24);
    }
    return blocks;
}

struct Survey {
    BlockRows shunned;  ///< the bulk keeps its distance from these
    BlockRows owned;    ///< and a greater one from these
    BlockRows broken;   ///< these are not all liquid
};

Survey survey(const World& world, Tile& tile) {
    tile.plain = tile.is_wet ? plain_cells(world, tile) : MaskSquare{};
    const MaskSquare& owned = world.grid.chunk(tile.position).owned;
    // Flow round a corner needs small nodes, though along a flat wall it does not.
    const auto corners = [&](int y) -> Mask {
        if (!tile.is_wet || tile.wall[y] == 0) return 0;
        const auto wet = [&](Side side) { return tile.next_to(&Tile::liquid, side, y); };
        return (wet(up) | wet(down)) & (wet(left) | wet(right));
    };
    // Above the world is the sky, though it is closed to atoms.
    const Mask in_sky = tile.position.y < 0 ? all_bits : 0;
    return {blocks_with([&](int y) { return ~tile.plain[y] & (~tile.wall[y] | in_sky | corners(y)); }),
            blocks_with([&](int y) { return owned[y]; }), blocks_with([&](int y) { return ~tile.liquid[y]; })};
}

/// By wet tile, whether its liquid reaches down to a floor. A block in free fall keeps its shape only if all of
/// its atoms step together.
std::vector<std::uint8_t> find_standing(const Tiles& tiles) {
    std::vector<std::uint8_t> is_standing(tiles.wet().size());
    for (const Tile* tile : tiles.wet() | std::views::reverse) {
        Mask on_floor = 0;
        for (int y = 0; y < chunk_size; ++y) on_floor |= tile->liquid[y] & tile->next_to(&Tile::wall, down, y);
        if (const Tile& lower = *tile->beside[down]; lower.is_wet && is_standing[lower.index] != 0)
            on_floor |= tile->liquid.back() & lower.liquid.front();
        is_standing[tile->index] = on_floor != 0 ? 1 : 0;
    }
    return is_standing;
}

class BulkFinder {
public:
    BulkFinder(const World& world, const Tiles& tiles, std::span<const Survey> surveys, Tile& tile)
        : cells_(world.grid.chunk(tile.position).cells), tile_(tile) {
        Rect{0, 0, 3, 3}.for_each([&](Point place) {
            const Survey& other = surveys[tiles.find(tile.position + place - Point{1, 1})->index];
            for (int y = 0; y < blocks_across; ++y) {
                shunned_[place.y * blocks_across + y] |= Mask{other.shunned[y]} << (place.x * blocks_across);
                owned_[place.y * blocks_across + y] |= Mask{other.owned[y]} << (place.x * blocks_across);
                broken_[place.y * blocks_across + y] |= Mask{other.broken[y]} << (place.x * blocks_across);
            }
        });
    }

    void run() {
        for (int y = 0; y < chunk_size; y += wide_size) {
            Mask columns = 0;
            for (int x = 0; x < chunk_size && tile_.plain[y] != 0; x += wide_size)
                if (is_bulk({x, y})) columns |= bit_range(x, x + wide_size - 1);
            std::fill_n(&tile_.bulk[y], wide_size, columns);
        }
    }

private:
    /// The blocks of a tile and of the eight around it.
    using Window = std::array<Mask, 3 * blocks_across>;

    static bool has_any(const Window& window, Rect blocks) {
        Mask any = 0;
        for (int y = blocks.top; y < blocks.bottom; ++y) any |= window[y + blocks_across];
        return (any >> (blocks.left + blocks_across) & bit_range(0, blocks.width() - 1)) != 0;
    }

    bool is_bulk(Point corner) const {
        const Rect blocks = Rect::sized({corner.x / block_size, corner.y / block_size}, {2, 2});
        if (has_any(broken_, blocks) || has_any(shunned_, blocks.grown(1))) return false;
        if (has_any(owned_, blocks.grown(band_at_bodies))) return false;
        const Point margin{margin_for(speed_x_high_plane, corner), margin_for(speed_y_high_plane, corner)};
        if (has_any(shunned_, Rect::sized(blocks.corner() - margin, blocks.size() + margin * 2))) return false;
        return std::ranges::all_of(sides, [&](Side side) {
            return !has_any(broken_,
                            blocks.joined(Rect::sized(blocks.corner() + four_neighbors[side], {2, 2}))) ||
                   is_walled(corner, side);
        });
    }

    /// In blocks. What the bulk comes from and goes to in a tick must be plain too.
    int margin_for(int high_plane, Point corner) const {
        const auto high =
            static_cast<std::int8_t>(cells_.at(high_plane, corner + Point{block_size, block_size}));
        return 1 + (std::abs(high) * 256 / Current::speed_units + thinnest_band) / block_size;
    }

    bool is_walled(Point corner, Side side) const {
        const Rect edge =
            Rect::sized(corner + Point{side == right ? wide_size - 1 : 0, side == down ? wide_size - 1 : 0},
                        is_vertical(side) ? Point{wide_size, 1} : Point{1, wide_size});
        Mask open = 0;
        for (int y = edge.top; y < edge.bottom; ++y) open |= ~tile_.next_to(&Tile::wall, side, y);
        return (open & bit_range(edge.left, edge.right - 1)) == 0;
    }

    const Cells& cells_;
    Tile& tile_;
    Window shunned_{};
    Window owned_{};
    Window broken_{};
};

}  // namespace

void name_bulks(Network& network) {
    std::vector<int>& names = network.bulks;
    names.assign(network.nodes.size(), none);
    if (std::ranges::none_of(network.pools, [](const Pool& pool) { return pool.has_bulk && pool.flows; }))
        return;
    DisjointSets sets(network.nodes.size());
    std::vector<std::pair<int, int>> in_band;
    for (const Link& link : network.links) {
        if (!link.is_submerged) continue;
        const Node& second = network.nodes[link.second];
        if (second.is_wide)
            sets.unite(link.first, link.second);
        else if (second.plain_liquid != empty_id &&
                 second.plain_liquid == network.nodes[link.first].plain_liquid)
            in_band.emplace_back(link.first, link.second);
    }
    for (int index = 0; index < std::ssize(names); ++index)
        names[index] = network.nodes[index].is_wide ? sets.find(index) : none;
    for (int step = 0; step < widest_band; ++step) {
        const std::vector<int> before = names;
        for (const auto& [first, second] : in_band) {
            names[first] = std::max(names[first], before[first] == none ? before[second] : none);
            names[second] = std::max(names[second], before[second] == none ? before[first] : none);
        }
    }
}

void find_bulk(const World& world, const Tiles& tiles, Workers& workers) {
    std::vector<Survey> surveys(tiles.listed().size());
    workers.for_each(surveys.size(), 8 * tiles_worth_sharing,
                     [&](std::size_t index) { surveys[index] = survey(world, *tiles.listed()[index]); });
    const std::vector<std::uint8_t> is_standing = find_standing(tiles);
    workers.for_each(tiles.wet().size(), 8 * tiles_worth_sharing, [&](std::size_t index) {
        tiles.wet()[index]->bulk = {};
        if (is_standing[index] != 0) BulkFinder(world, tiles, surveys, *tiles.wet()[index]).run();
    });
}

}  // namespace scree::flow
