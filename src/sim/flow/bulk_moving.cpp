#include <map>
#include "sim/flow/bulk.hpp"
#include "sim/flow/uptake.hpp"

namespace scree::flow {

namespace {

constexpr std::array<Plane, 2> speed_planes{speed_x_low_plane, speed_y_low_plane};

[[gnu::noinline]] void accelerate(WideBlock<std::int16_t>& speeds, float own_share, Ramp gain) {
    std::array<float, wide_size> top_row;
    for (int x = 0; x < wide_size; ++x) top_row[x] = gain.at(static_cast<float>(x), 0);
    for (int y = 0; y < wide_size; ++y) {
        std::int16_t* row = &speeds[y * wide_size];
        const float lower = gain.downward * static_cast<float>(y);
#pragma GCC unroll 1  // or it is unrolled before it can be vectorised
        for (int x = 0; x < wide_size; ++x)
            row[x] = static_cast<std::int16_t>(
                Uptake::rounded_speed(static_cast<float>(row[x]) * own_share + top_row[x] + lower));
    }
}

bool is_plain(Atom atom, MaterialId liquid) {
    atom.extras.current = {};
    atom.extras.mark = 0;
    return atom.material == liquid && atom.state == 0 && atom.heat == 0 && atom.extras == Extras{};
}

bool is_at_surface(const Node& node, Side exit) {
    return !node.is_wide && !node.is_covered && exit == up && node.walls[up] == 0 && !node.touches_body;
}

/// The spares and the gaps around one piece of bulk.
struct Trade {
    struct Place {
        Tray* tray;
        Point cell;
        const Node* node;
    };

    std::vector<std::pair<Tray*, Spare>> spares;
    std::vector<Place> gaps;
    std::vector<Place> surface;  ///< the corner of each of its blocks

    std::optional<Place> anywhere_at_surface(Dice& dice) const {
        if (surface.empty()) return std::nullopt;
        Place place = surface[dice.pick(static_cast<int>(surface.size()))];
        const BlockMask liquid = place.node->liquid;
        place.cell = place.cell + place_in_block(lowest_bit(liquid & -bit(dice.pick(highest_bit(liquid) + 1))));
        const Point local = within_chunk(place.cell);
        return has_bit(place.tray->blocked[local.y], local.x) ? std::nullopt : std::optional(place);
    }
};

/// As the atom that the current would have brought there.
void fill(Board& board, const Trade::Place& gap, Mover mover, Dice& dice) {
    const auto [across, downward] = ramps_of(gap.node->flow, *gap.node);
    const Vec2 source = to_vec(gap.cell - gap.node->corner) - gap.node->flow.middle * 0.5F;
    const Vec2 velocity{Uptake::limited(across.at(source.x, source.y)),
                        Uptake::limited(downward.at(source.x, source.y))};
    const Current current = Current::at(velocity);
    Parcel& parcel = board.parcel(mover.parcel);
    parcel.speed_x = current.speed_x;
    parcel.speed_y = current.speed_y;
    const auto lead_for = [&](float speed) {
        return static_cast<std::int16_t>(std::clamp(speed, -1.0F, 1.0F) *
                                         dice.between(0, Current::lead_units - 1));
    };
    mover.lead_x = lead_for(velocity.x);
    mover.lead_y = lead_for(velocity.y);
    gap.tray->put(gap.cell, mover);
}

/// Leaves a gap.
std::optional<Mover> take(const Board& board, const Trade::Place& place) {
    const Point local = within_chunk(place.cell);
    Mask& taken = place.tray->taken[local.y];
    if (!has_bit(taken, local.x) ||
        !is_plain(board.atom_of(place.tray->mover(local)), place.node->plain_liquid))
        return std::nullopt;
    taken ^= bit(local.x);
    return place.tray->mover(local);
}

/// Chance makes the two lists differ. The surface as a whole makes that up: spares that were left where they
/// are would hold up a falling surface, and gaps would hold down a rising one.
void settle(Board& board, const Trade& trade, Dice& dice) {
    for (std::size_t index = 0; index < std::max(trade.spares.size(), trade.gaps.size()); ++index) {
        if (index >= trade.spares.size()) {
            const std::optional<Trade::Place> place = trade.anywhere_at_surface(dice);
            if (const std::optional<Mover> mover = place ? take(board, *place) : std::nullopt)
                fill(board, trade.gaps[index], *mover, dice);
            continue;
        }
        const auto& [tray, spare] = trade.spares[index];
        const std::optional<Trade::Place> place =
            index < trade.gaps.size() ? trade.gaps[index] : trade.anywhere_at_surface(dice);
        if (place)
            fill(board, *place, spare.mover, dice);
        else
            tray->spares.push_back(spare);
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

std::array<WideBlock<std::int16_t>, 2> speeds_from(const Board& board, Point corner) {
    std::array<WideBlock<std::int16_t>, 2> speeds{};
    const Rect area = Rect::sized(corner, {wide_size, wide_size});
    chunks_of(area).for_each([&](Point position) {
        const Tray* tray = board.find(position);
        if (tray == nullptr || !tray->moves) return;
        const Rect part = area.clipped_to(Rect::sized(position * chunk_size, {chunk_size, chunk_size}));
        for (int axis = 0; axis < 2; ++axis) {
            for (int y = part.top; y < part.bottom; ++y) {
                const std::int16_t* from =
                    tray->speeds[axis].row(y & last_in_chunk) + (part.left & last_in_chunk);
                std::int16_t* to = &speeds[axis][(y - corner.y) * wide_size + part.left - corner.x];
                // A copy of a known size is a single move.
                part.width() == wide_size ? std::copy_n(from, wide_size, to)
                                          : std::copy_n(from, part.width(), to);
            }
        }
    });
    return speeds;
}

void write_currents(Cells& cells, Point corner, const std::array<WideBlock<std::int16_t>, 2>& speeds) {
    const auto write = [&](int plane, auto byte_at) {
        WideBlock<std::uint8_t> bytes;
        for (int i = 0; i < wide_area; ++i) bytes[i] = static_cast<std::uint8_t>(byte_at(i));
        std::uint8_t* first = cells.row_to_write(plane, corner.y) + corner.x;
        for (int y = 0; y < wide_size; ++y)
            std::memcpy(first + y * chunk_size, &bytes[y * wide_size], wide_size);
    };
    for (int axis = 0; axis < 2; ++axis) {
        write(speed_planes[axis], [&](int i) { return speeds[axis][i]; });
        write(speed_planes[axis] + 1, [&](int i) { return speeds[axis][i] >> 8; });
        write(lead_x_plane + axis, [](int) { return 0; });
    }
    write(fall_plane, [](int) { return fall::resting; });
    write(heading_plane, [&](int i) { return (speeds[0][i] | speeds[1][i]) != 0 ? in_current : 0; });
}

}  // namespace

void accelerate_bulk(const World& world, Tray& tray, const Node& node, const Pool& pool) {
    if (!node.moves) return;
    const Cells& cells = world.grid.chunk(tray.tile->position).cells;
    const Uptake uptake = uptake_of(node, pool, world.dice().between(0, 1));
    const std::array<Ramp, 2> flow = ramps_of(node.flow, node);
    const std::array<Ramp, 2> change = ramps_of(node.change, node);
    for (int axis = 0; axis < 2; ++axis) {
        WideBlock<std::int16_t> speeds =
            read_words<wide_size>(cells, speed_planes[axis], within_chunk(node.corner));
        accelerate(speeds, uptake.own_share(), uptake.gain(flow[axis], change[axis]));
        tray.speeds[axis].write<wide_size>(within_chunk(node.corner), speeds);
    }
}

void pass_through_bulk(Board& board, const Network& network, Dice dice) {
    if (std::ranges::none_of(network.pools, &Pool::has_bulk)) return;
    std::map<int, Trade> trades;
    for (Tray* tray : board.trays()) {
        if (!tray->moves) continue;
        const auto node_at = [&](Point cell) { return &network.nodes[network.node_at(*tray->tile, cell)]; };
        std::erase_if(tray->spares, [&](const Spare& spare) {
            const auto [x, y] = within_chunk(spare.cell);
            if (!has_bit(tray->alike[y] & (tray->deep[y] | tray->bulk[y]), x)) return false;
            const Node& node = *node_at(spare.cell);
            if (!is_plain(board.atom_of(spare.mover), node.plain_liquid)) return false;
            trades[network.bulk_of(node)].spares.emplace_back(tray, spare);
            return true;
        });
        for (int y = 0; y < chunk_size; ++y) {
            for_each_bit(tray->alike[y] & tray->gaps(y), [&](int x) {
                const Point cell = tray->tile->origin() + Point{x, y};
                const Node* node = node_at(cell);
                trades[network.bulk_of(*node)].gaps.push_back({tray, cell, node});
            });
        }
        for (const Node& node : network.nodes_of(*tray->tile))
            if (network.bulk_of(node) != none && network.pools[node.pool].flows &&
                is_at_surface(node, network.exits[network.index_of(node)]))
                trades[network.bulk_of(node)].surface.push_back({tray, node.corner, &node});
    }
    for (const auto& [bulk, trade] : trades) settle(board, trade, dice);
}

void unload_bulk(World& world, const Board& board, const Tray& tray, const Network& network) {
    Chunk& chunk = world.grid.chunk_or_stand_in(tray.tile->position);
    Dice dice = world.dice().at({-1, -1}, Purpose::Flow);
    const float rounding_x = dice.between(0, 1);
    const Vec2 rounding{rounding_x, dice.between(0, 1)};
    for (const Node& node : network.nodes_of(*tray.tile)) {
        if (!node.is_wide || !node.moves) continue;
        const Point corner = within_chunk(node.corner);
        const Mask columns = bit_range(corner.x, corner.x + wide_size - 1);
        // A fast body may have come in since.
        if (std::ranges::any_of(std::span(tray.bulk).subspan(corner.y, wide_size),
                                [&](Mask row) { return (columns & ~row) != 0; }))
            continue;
        write_currents(chunk.cells, corner, speeds_from(board, node.corner - shift_of(node, rounding)));
        for (int y = 0; y < wide_size; ++y) chunk.dirty[corner.y + y] |= columns;
        world.grid.note_dirty(chunk);
    }
}

}  // namespace scree::flow
