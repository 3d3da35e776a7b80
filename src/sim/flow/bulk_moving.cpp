#include "sim/flow/belts.hpp"
#include "sim/flow/bulk.hpp"
#include "sim/flow/uptake.hpp"

namespace scree::flow {

namespace {

/// The wide nodes that move, in one belt of a tile.
class Belt {
public:
    Belt(const Network& network, const Tile& tile, int top) {
        for_each_bit(tile.bulk[top] & 0x0101'0101'0101'0101, [&](int x) {
            const Node& node = network.nodes[network.nodes_around(tile, {x, top}).first];
            if (node.moves) nodes_[count_++] = &node;
        });
    }

    std::span<const Node* const> nodes() const { return std::span(nodes_).first(count_); }

private:
    std::array<const Node*, chunk_size / wide_size> nodes_{};
    std::size_t count_ = 0;
};

void take_gains(const Node& node, const Uptake& uptake, std::array<BeltGains, 2>& gains) {
    const std::array<Ramp, 2> flow = ramps_of(node.flow, node);
    const std::array<Ramp, 2> change = ramps_of(node.change, node);
    const int first = within_chunk(node.corner).x;
    for (int axis = 0; axis < 2; ++axis) {
        const Ramp gain = uptake.gain(flow[axis], change[axis]);
        std::fill_n(&gains[axis].own_share[first], wide_size, uptake.own_share());
        std::fill_n(&gains[axis].downward[first], wide_size, gain.downward);
        for (int x = 0; x < wide_size; ++x) gains[axis].at_top[first + x] = gain.at(static_cast<float>(x), 0);
    }
}

/// Whole cells, so that speeds are moved and never blurred. Nothing comes out of a wall.
Point shift_of(const Node& node, Vec2 rounding) {
    Point shift =
        cell_at(Vec2{Uptake::limited(node.flow.middle.x), Uptake::limited(node.flow.middle.y)} + rounding);
    if (node.walls[shift.x > 0 ? left : right] != 0) shift.x = 0;
    if (node.walls[shift.y > 0 ? up : down] != 0) shift.y = 0;
    return shift;
}

/// From the square at `source` to the one that starts at column `x` of a belt.
void fetch_speeds(const Board& board, Point source, int x, BeltSpeeds& speeds) {
    const Rect area = Rect::sized(source, {wide_size, wide_size});
    chunks_of(area).for_each([&](Point position) {
        const Tray* tray = board.find(position);
        if (tray == nullptr || !tray->moves) return;
        const Rect part = area.clipped_to(Rect::sized(position * chunk_size, {chunk_size, chunk_size}));
        const auto copy = [&](auto width) {
            for (int axis = 0; axis < 2; ++axis)
                for (int y = part.top; y < part.bottom; ++y)
                    std::memcpy(&speeds[axis][y - source.y][x + part.left - source.x],
                                tray->speeds[axis].row(y & last_in_chunk) + (part.left & last_in_chunk),
                                width * sizeof(std::int16_t));
        };
        // A copy of a known size is a single move.
        part.width() == wide_size ? copy(std::integral_constant<int, wide_size>()) : copy(part.width());
    });
}

}  // namespace

void accelerate_bulk(const World& world, Tray& tray, const Network& network) {
    const Cells& cells = world.grid.chunk(tray.tile->position).cells;
    const float dither = world.dice().between(0, 1);
    for (int top = 0; top < chunk_size; top += wide_size) {
        const Belt belt(network, *tray.tile, top);
        if (belt.nodes().empty()) {
            for (SpeedPlane& speeds : tray.speeds) std::fill_n(speeds.row(top), wide_size * chunk_size, 0);
            continue;
        }
        std::array<BeltGains, 2> gains;
        for (const Node* node : belt.nodes())
            take_gains(*node, uptake_of(*node, network.pools[node->pool], dither), gains);
        accelerate_belt(cells, speed_x_low_plane, top, gains[0], tray.speeds[0]);
        accelerate_belt(cells, speed_y_low_plane, top, gains[1], tray.speeds[1]);
    }
}

void unload_bulk(World& world, const Board& board, const Tray& tray, const Network& network) {
    Chunk& chunk = world.grid.chunk_or_stand_in(tray.tile->position);
    Dice dice = world.dice().at({-1, -1}, Purpose::Flow);
    const float rounding_x = dice.between(0, 1);
    const Vec2 rounding{rounding_x, dice.between(0, 1)};
    for (int top = 0; top < chunk_size; top += wide_size) {
        // A fast body may have come in since.
        Mask whole = all_bits;
        for (int y = top; y < top + wide_size; ++y) whole &= tray.bulk[y];
        if (whole == 0) continue;
        const Belt belt(network, *tray.tile, top);
        BeltSpeeds speeds{};
        Mask columns = 0;
        for (const Node* node : belt.nodes()) {
            const int x = within_chunk(node->corner).x;
            const Mask own = bit_range(x, x + wide_size - 1);
            if ((own & ~whole) != 0) continue;
            fetch_speeds(board, node->corner - shift_of(*node, rounding), x, speeds);
            columns |= own;
        }
        if (columns == 0) continue;
        write_belt(chunk.cells, top, columns, speeds);
        for (int y = top; y < top + wide_size; ++y) chunk.dirty[y] |= columns;
        world.grid.note_dirty(chunk);
    }
}

}  // namespace scree::flow
