#include <numeric>
#include "sim/flow/belts.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

namespace {

/// Calls `visit` with the corner of each block, within the tile, and each of its pieces that has anything wet.
void for_each_piece(const Tile& tile, auto visit) {
    for (int y = 0; y < chunk_size; y += block_size) {
        const Mask wet_columns =
            tile.wet_row(y) | tile.wet_row(y + 1) | tile.wet_row(y + 2) | tile.wet_row(y + 3);
        const Mask all_liquid = tile.liquid[y] & tile.liquid[y + 1] & tile.liquid[y + 2] & tile.liquid[y + 3];
        for (int x = 0; x < chunk_size; x += block_size) {
            if ((wet_columns >> x & block_row) == 0) continue;
            const Point corner{x, y};
            if ((all_liquid >> x & block_row) == block_row) {
                if (!has_bit(tile.bulk[y], x) || (x | y) % wide_size == 0)
                    visit(corner, whole_block, whole_block);
                continue;
            }
            const BlockMask dry = block_of(tile.air, corner) & ~block_of(tile.bubbles, corner);
            for (BlockMask left_over = whole_block & ~block_of(tile.wall, corner); left_over != 0;) {
                const BlockMask open = BlockCells::first_piece(left_over);
                left_over &= ~open;
                if ((open & ~dry) != 0) visit(corner, open, open & ~dry);
            }
        }
    }
}

float viscosity_of(float spread) {
    constexpr float least_spread = 1e-3F;
    spread = std::clamp(spread, least_spread, 1.0F);
    return viscosity_scale * (1 / (spread * spread) - 1);
}

/// Sums a block's values over some of its cells.
int sum_over(const Block<std::int16_t>& values, BlockMask cells) {
    static constexpr auto bits = [] {
        Block<std::uint16_t> all{};
        for (int i = 0; i < block_area; ++i) all[i] = static_cast<std::uint16_t>(1 << i);
        return all;
    }();
    int sum = 0;
#pragma GCC unroll 1  // or it is unrolled before it can be vectorised
    for (int i = 0; i < block_area; ++i)
        sum += values[i] * static_cast<std::int16_t>((bits[i] & static_cast<std::uint16_t>(cells)) != 0);
    return sum;
}

class NodeMaker {
public:
    NodeMaker(const World& world, const Tile& tile)
        : materials_(*world.materials), cells_(world.grid.chunk(tile.position).cells), tile_(tile) {
        for (int y = 0; y < chunk_size; ++y) {
            for (const Side side : sides) walled_[side][y] = tile.next_to(&Tile::wall, side, y);
            any_walled_[y] = walled_[up][y] | walled_[left][y] | walled_[right][y] | walled_[down][y];
            exposed_[y] =
                tile.liquid[y] & tile.next_to(&Tile::air, up, y) & ~tile.next_to(&Tile::bubbles, up, y);
            hanging_[y] = tile.liquid[y] & tile.next_to(&Tile::empty, down, y);
        }
    }

    void make(Node& node, Point corner, BlockMask open, BlockMask wet) {
        if (has_bit(tile_.bulk[corner.y], corner.x)) return make_wide(node, corner);
        node = {.corner = tile_.origin() + corner,
                .open = open,
                .wet = wet,
                .liquid = open & block_of(tile_.liquid, corner)};
        if ((wet & block_of(any_walled_, corner)) != 0)
            for (const Side side : sides)
                node.walls[side] =
                    static_cast<std::uint8_t>(std::popcount(wet & block_of(walled_[side], corner)));
        node.is_supported = node.walls[down] > 0;
        node.hanging = open & block_of(hanging_, corner);
        if (node.liquid != wet) node.holes = count_of(wet & block_of(tile_.empty, corner));
        if (wet != open) node.air = tile_.air_at(corner + place_in_block(lowest_bit(open & ~wet)));
        measure_shape(node);
        measure_level(node, corner);
        weigh(node, corner);
        sum_velocities(node, corner);
    }

private:
    void make_wide(Node& node, Point corner) {
        const MaterialId id = cells_.material(corner);
        node = {.corner = tile_.origin() + corner,
                .open = whole_block,
                .wet = whole_block,
                .liquid = whole_block,
                .extent = {wide_size, wide_size},
                .is_wide = true,
                .plain_liquid = id,
                .is_full = true,
                .fill = 1,
                .density = std::max(least_density, materials_[id].mass()),
                .liquid_density = materials_[id].mass(),
                .viscosity = viscosity_of(materials_[id].spread.probability())};
        node.centroid = to_vec(node.corner) + node.extent * 0.5F;
        node.level = static_cast<float>(node.corner.y);
        node.bottom = node.level + wide_size;
        for (const Side side : sides) {
            const Point cell = corner + Point{1, 1} * (sign_of(side) > 0 ? wide_size - 1 : 0);
            node.walls[side] = has_bit(walled_[side][cell.y], cell.x) ? wide_size : 0;
        }
        node.is_supported = node.walls[down] > 0;
        sum_wide_velocities(node, corner);
    }

    /// Each half counts for as many atoms as that of a small node, which lies nearer to their link.
    void sum_wide_velocities(Node& node, Point corner) {
        constexpr float atoms = block_area / 2.0F;
        node.atoms.fill(atoms);
        Mask flowing = 0;
        for (int y = 0; y < wide_size; ++y) flowing |= tile_.flowing[corner.y + y];
        node.has_current = (flowing & bit_range(corner.x, corner.x + wide_size - 1)) != 0;
        if (!node.has_current) return;
        if (std::exchange(summed_top_, corner.y) != corner.y) belt_ = sum_belt(cells_, corner.y);
        const auto sum = [&](const ByColumn<int>& columns, int first, int count) {
            return std::accumulate(columns.begin() + corner.x + first,
                                   columns.begin() + corner.x + first + count, 0);
        };
        const std::array<int, 4> sums{sum(belt_.upper_y, 0, wide_size), sum(belt_.x, 0, block_size),
                                      sum(belt_.x, block_size, block_size), sum(belt_.lower_y, 0, wide_size)};
        for (const Side side : sides)
            node.momentum[side] = static_cast<float>(sums[side]) / (4 * Current::speed_units);
        node.velocity =
            Vec2{node.momentum[left] + node.momentum[right], node.momentum[up] + node.momentum[down]} *
            (0.5F / atoms);
    }

    static void measure_shape(Node& node) {
        Rect box{0, 0, block_size, block_size};
        Vec2 middle = to_vec(box.size()) * 0.5F;
        if (node.open != whole_block) {
            box = Rect::sized(place_in_block(lowest_bit(node.open)), {1, 1});
            Vec2 sum;
            for_each_bit(node.open, [&](int index) {
                box = box.joined(Rect::sized(place_in_block(index), {1, 1}));
                sum = sum + center_of(place_in_block(index));
            });
            middle = sum * (1 / count_of(node.open));
        }
        node.centroid = to_vec(node.corner) + middle;
        node.extent = to_vec(box.size());
        node.bottom = static_cast<float>(node.corner.y + box.bottom);
        node.is_box = box.width() * box.height() == std::popcount(node.open);
    }

    /// An atom is shown up to a cell behind where it truly is. A surface that was seen that late would pump its
    /// own waves.
    void measure_level(Node& node, Point corner) const {
        float volume = count_of(node.wet);
        node.fill = volume / count_of(node.open);
        node.is_full = node.fill > 0.5F;
        for_each_bit(node.open & block_of(exposed_, corner), [&](int index) {
            volume -= static_cast<float>(
                          static_cast<std::int8_t>(cells_.at(lead_y_plane, corner + place_in_block(index)))) /
                      Current::lead_units;
        });
        node.level = node.bottom;
        if (node.open == whole_block) {
            node.level -= volume / block_size;
            return;
        }
        float width = 1;
        for (int y = highest_bit(node.open) / block_size; y >= lowest_bit(node.open) / block_size; --y) {
            width = count_of(node.open >> (block_size * y) & block_row);
            if (volume <= width) break;
            volume -= width;
            node.level -= 1;
        }
        node.level -= volume / width;
    }

    void weigh(Node& node, Point corner) const {
        const Block<MaterialId> ids = read_bytes(cells_, material_plane, corner);
        float liquid_mass = 0;
        float other_mass = 0;
        float spread = 0;
        for (BlockMask left_over = node.wet; left_over != 0;) {
            const MaterialId id = ids[lowest_bit(left_over)];
            const BlockMask same = left_over & equal_to(ids, id);
            left_over &= ~same;
            const bool is_liquid = (same & node.liquid) != 0;
            (is_liquid ? liquid_mass : other_mass) += materials_[id].mass() * count_of(same);
            if (is_liquid) spread += materials_[id].spread.probability() * count_of(same);
        }
        if (node.liquid != 0 && cells_.has_any(heat_planes)) {
            const float degrees =
                static_cast<float>(sum_over(read_words(cells_, heat_low_plane, corner), node.liquid)) /
                (heat_per_degree * count_of(node.liquid));
            // Smoothly, so that a hot melt still feels its own differences.
            node.is_heated = degrees != 0;
            const float expansion = expansion_per_degree * degrees;
            liquid_mass *= 1 - expansion / (1 + std::abs(expansion) / most_expansion);
        }

        node.density = std::max(least_density, (liquid_mass + other_mass) / count_of(node.wet));
        if (node.liquid == 0) return;
        const MaterialId first = ids[lowest_bit(node.liquid)];
        if ((node.liquid & ~(block_of(tile_.plain, corner) & equal_to(ids, first))) == 0)
            node.plain_liquid = first;
        node.liquid_density = liquid_mass / count_of(node.liquid);
        node.viscosity = viscosity_of(spread / count_of(node.liquid));
    }

    static BlockMask equal_to(const Block<MaterialId>& ids, MaterialId id) {
        Block<MaterialId> same;
        same.fill(id);
        if (std::memcmp(ids.data(), same.data(), block_area) == 0) return whole_block;
        BlockMask cells = 0;
        for (int i = 0; i < block_area; ++i) cells |= static_cast<BlockMask>(ids[i] == id) << i;
        return cells;
    }

    void sum_velocities(Node& node, Point corner) const {
        for (const Side side : sides) node.atoms[side] = count_of(node.liquid & halves[side]);
        const BlockMask flowing = node.open & block_of(tile_.flowing, corner);
        node.has_current = flowing != 0;
        if (node.has_current) {
            const Block<std::int16_t> x = read_words(cells_, speed_x_low_plane, corner);
            const Block<std::int16_t> y = read_words(cells_, speed_y_low_plane, corner);
            for (const Side side : sides)
                node.momentum[side] =
                    static_cast<float>(sum_over(is_vertical(side) ? y : x, flowing & halves[side])) /
                    Current::speed_units;
        }

        if (node.liquid != 0)
            node.velocity =
                Vec2{node.momentum[left] + node.momentum[right], node.momentum[up] + node.momentum[down]} *
                (1 / count_of(node.liquid));
    }

    const MaterialTable& materials_;
    const Cells& cells_;
    const Tile& tile_;
    std::array<MaskSquare, 4> walled_;
    MaskSquare any_walled_;
    MaskSquare exposed_;
    MaskSquare hanging_;
    BeltSums belt_;
    int summed_top_ = none;
};

}  // namespace

void find_nodes(const World& world, const Tiles& tiles, Network& network, Workers& workers) {
    const std::span wet = tiles.wet();
    network.starts.assign(wet.size(), {});
    workers.for_each(wet.size(), 2 * tiles_worth_sharing, [&](std::size_t index) {
        for_each_piece(*wet[index], [&](Point corner, BlockMask, BlockMask) {
            ++network.starts[index][block_in_tile(corner)];
        });
    });
    int count = 0;
    for (Network::Starts& starts : network.starts)
        for (int& start : starts) count += std::exchange(start, count);
    network.nodes.resize(count);
    workers.for_each(wet.size(), tiles_worth_sharing, [&](std::size_t index) {
        NodeMaker maker(world, *wet[index]);
        Node* next = network.nodes_of(*wet[index]).data();
        for_each_piece(*wet[index], [&](Point corner, BlockMask open, BlockMask wet_cells) {
            maker.make(*next++, corner, open, wet_cells);
        });
    });
}

}  // namespace scree::flow
