#include "sim/flow/bulk.hpp"
#include "sim/flow/uptake.hpp"
#include "sim/push_in_place.hpp"

namespace scree::flow {

namespace {

/// The motion of a block's atoms along one axis.
struct Lanes {
    Block<std::int16_t> speeds;
    Block<int> leads;
    Block<int> steps;
};

constexpr Block<float> lane_x{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
constexpr Block<float> lane_y{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};

[[gnu::noinline]] void advance(Lanes& lanes, Ramp flow, Ramp change, Uptake uptake) {
    const Ramp gain = uptake.gain(flow, change);
    const float own_share = uptake.own_share();
#pragma GCC unroll 1  // or it is unrolled before it can be vectorised
    for (int i = 0; i < block_area; ++i) {
        const float grid = Uptake::limited(flow.at(lane_x[i], lane_y[i]));
        const int units = Uptake::rounded_speed(static_cast<float>(lanes.speeds[i]) * own_share +
                                                gain.at(lane_x[i], lane_y[i]));
        const float speed = static_cast<float>(units) * (1.0F / Current::speed_units);
        const float step = speed + (grid - speed) * uptake.step_by_grid;
        const int lead =
            lanes.leads[i] + static_cast<int>(std::floor(step * Current::lead_units + uptake.dither));
        lanes.speeds[i] = static_cast<std::int16_t>(units);
        lanes.steps[i] = lead / Current::lead_units;
        lanes.leads[i] = lead - lanes.steps[i] * Current::lead_units;
    }
}

class Advection {
public:
    Advection(const World& world, Board& board, Tray& tray)
        : bands_(world.materials->bands()),
          board_(board),
          tray_(tray),
          tile_(*tray.tile),
          cells_(world.grid.chunk(tile_.position).cells),
          dice_(world.dice().at(tile_.position, Purpose::Flow)),
          dither_(world.dice().between(0, 1)) {}

    void carry(const Node& node, const Pool& pool) {
        const Point corner = within_chunk(node.corner);
        const BlockMask loaded = node.wet & block_of(tray_.loaded, corner);
        if (node.is_full) mark_deep(node, corner);
        if ((loaded & node.liquid) != 0) carry_liquid(node, corner, loaded & node.liquid, pool);
        for_each_bit(loaded & ~node.liquid, [&](int index) { carry_passenger(node, place_in_block(index)); });
    }

private:
    void mark_deep(const Node& node, Point corner) {
        const Point source = node.corner - cell_at(node.flow.middle + Vec2{0.5F, 0.5F});
        BlockMask deep = 0;
        for (int y = 0; y < block_size; ++y)
            deep |= static_cast<BlockMask>(row_from(&Tray::submerged, source + Point{0, y}, 0) & block_row)
                    << (block_size * y);
        add_block(tray_.deep, corner, deep & node.open);
    }

    /// The cells from `start` on, as far as half a chunk.
    Mask row_from(MaskSquare Tray::* mask, Point start, Mask off_board) const {
        const Point local = start - tile_.origin();
        if (chunk_of(local) == here && local.x <= chunk_size / 2) return (tray_.*mask)[local.y] >> local.x;
        return board_.row_from(start, off_board, [&](const Tray& tray, int y) { return (tray.*mask)[y]; });
    }

    /// The box that a block's atoms stay within.
    static Rect swept_by(const Node& node, const Lanes& x, const Lanes& y) {
        Rect steps;
#pragma GCC unroll 1
        for (int i = 0; i < block_area; ++i)
            steps = steps.joined({x.steps[i], y.steps[i], x.steps[i], y.steps[i]});
        return Rect::sized(node.corner + steps.corner(), steps.size() + Point{block_size, block_size});
    }

    bool is_clear(Rect area) const {
        Mask blocked = 0;
        for (int y = area.top; y < area.bottom; ++y)
            blocked |= row_from(&Tray::blocked, {area.left, y}, all_bits);
        return (blocked & bit_range(0, area.width() - 1)) == 0;
    }

    Lanes read_lanes(Point corner, int speed_plane, int lead_plane) const {
        Lanes lanes;
        lanes.speeds = read_words(cells_, speed_plane, corner);
        const auto leads = std::bit_cast<Block<std::int8_t>>(read_bytes(cells_, lead_plane, corner));
        std::ranges::copy(leads, lanes.leads.begin());
        return lanes;
    }

    /// At a surface, liquid over a hollow settles into it.
    static void settle(const Node& node, Lanes& y) {
        for_each_bit(node.hanging, [&](int index) {
            y.leads[index] += static_cast<int>(settling_speed * Current::lead_units);
        });
    }

    void carry_liquid(const Node& node, Point corner, BlockMask atoms, const Pool& pool) {
        Lanes x = node.moves ? read_lanes(corner, speed_x_low_plane, lead_x_plane) : Lanes{};
        Lanes y = node.moves ? read_lanes(corner, speed_y_low_plane, lead_y_plane) : Lanes{};
        if (node.moves) {
            if (node.is_supported) settle(node, y);
            const std::array<Ramp, 2> flow = ramps_of(node.flow, node);
            const std::array<Ramp, 2> change = ramps_of(node.change, node);
            const Uptake uptake = uptake_of(node, pool, dither_);
            advance(x, flow[0], change[0], uptake);
            advance(y, flow[1], change[1], uptake);
        }
        if (pool.has_bulk && node.open == whole_block) {
            tray_.speeds[0].write(corner, x.speeds);
            tray_.speeds[1].write(corner, y.speeds);
        }
        const int first = first_parcel_of(corner);
        pack(&board_.parcel(Mover(first)), corner, atoms, x, y);
        const auto mover_at = [&](int i) { return Mover(first + i, {x.leads[i], y.leads[i]}); };
        const auto step_at = [&](int i) { return Point{x.steps[i], y.steps[i]}; };
        const Rect swept = swept_by(node, x, y);
        if (!is_clear(swept))
            return for_each_bit(atoms, [&](int i) {
                slide(node.corner + place_in_block(i), step_at(i), mover_at(i), !node.is_full);
            });
        if (chunks_of(swept) != Rect::sized(tile_.position, {1, 1}))
            return for_each_bit(
                atoms, [&](int i) { send(node.corner + place_in_block(i) + step_at(i), mover_at(i)); });

        // Most go this way, on which no branch hangs on whether a cell is taken.
        Block<Spare>& spares = spares_;
        std::size_t spare_count = 0;
        for_each_bit(atoms, [&](int i) {
            const Point cell = corner + place_in_block(i) + step_at(i);
            const bool is_taken = has_bit(tray_.taken[cell.y], cell.x);
            tray_.taken[cell.y] |= bit(cell.x);
            spares[spare_count].cell = node.corner - corner + cell;
            *std::array{&tray_.mover(cell), &spares[spare_count].mover}[is_taken ? 1 : 0] = mover_at(i);
            spare_count += is_taken ? 1 : 0;
        });
        tray_.spares.insert(tray_.spares.end(), spares.data(), spares.data() + spare_count);
    }

    int first_parcel_of(Point corner) const { return tray_.first_parcel + block_in_tile(corner) * block_area; }

    void pack(Parcel* parcels, Point corner, BlockMask atoms, const Lanes& x, const Lanes& y) {
        const Block<MaterialId> materials = read_bytes(cells_, material_plane, corner);
        const Block<std::uint8_t> shades = read_bytes(cells_, shade_plane, corner);
        const Block<Heat> heats =
            cells_.has_any(heat_planes) ? read_words(cells_, heat_low_plane, corner) : Block<Heat>{};
        const auto pack_one = [&](int i) {
            parcels[i] = {x.speeds[i], y.speeds[i], materials[i], shades[i], heats[i]};
        };
        if (atoms == whole_block)
            for (int i = 0; i < block_area; ++i) pack_one(i);
        else
            for_each_bit(atoms, pack_one);
        if (!cells_.has_any(rare_planes | bit(state_plane))) return;
        for_each_bit(atoms, [&](int i) {
            const Point cell = corner + place_in_block(i);
            if (cells_.has_any(rare_planes) || cells_.at(state_plane, cell) != 0) stow(parcels[i], cell);
        });
    }

    /// Bubbles, grains and swimmers have no motion of their own to keep, so their steps are rounded by chance.
    void carry_passenger(const Node& node, Point place) {
        const Point start = node.corner + place;
        const Mover mover(first_parcel_of(node.corner) + index_in_block(place));
        const Atom& atom = stow(board_.parcel(mover) = {}, start);
        const auto [across, downward] = ramps_of(node.flow, node);
        Vec2 step{across.at(to_vec(place).x, to_vec(place).y), downward.at(to_vec(place).x, to_vec(place).y)};
        if (bands_.is_gas(atom.material))
            step.y -= bubble_speed;
        else if (atom.fall == fall::sinking)
            step.y -= length(step) * dice_.between(0, turbulent_lift);
        step = step * (fastest_flow / std::max(fastest_flow, length(step)));
        const Vec2 rounding{dice_.between(0, 1), dice_.between(0, 1)};
        slide(start, cell_at(step + rounding), mover, false);
    }

    const Atom& stow(Parcel& parcel, Point cell) {
        parcel.shade = Parcel::is_cargo;
        parcel.heat = static_cast<Heat>(tray_.cargo.size());
        Atom& atom = tray_.cargo.emplace_back();
        atom = cells_.get(within_chunk(cell));
        return atom;
    }

    /// Crosses sides and never corners, and goes on along whatever is in the way.
    void slide(Point cell, Point step, Mover mover, bool stops) {
        Parcel& parcel = board_.parcel(mover);
        const Point length{std::abs(step.x), std::abs(step.y)};
        for (Point done; done != length;) {
            const bool sideways = done.y == length.y || (done.x < length.x && (2 * done.x + 1) * length.y <
                                                                                  (2 * done.y + 1) * length.x);
            ++(sideways ? done.x : done.y);
            const Point next = cell + (sideways ? Point{sign(step.x), 0} : Point{0, sign(step.y)});
            const bool is_blocked = chunk_of(next) == tile_.position
                                        ? has_bit(tray_.blocked[within_chunk(next).y], within_chunk(next).x)
                                        : board_.is_blocked(next);
            if (!is_blocked) {
                cell = next;
                continue;
            }
            mover = mover.with_lead(sideways ? Point{0, mover.lead().y} : Point{mover.lead().x, 0});
            if (stops) (sideways ? parcel.speed_x : parcel.speed_y) = 0;
        }
        send(cell, mover);
    }

    void send(Point cell, Mover mover) {
        if (chunk_of(cell) == tile_.position)
            tray_.put(cell, mover);
        else
            push_in_place(tray_.leaving, {cell, mover});
    }

    const Bands& bands_;
    Board& board_;
    Tray& tray_;
    const Tile& tile_;
    const Cells& cells_;
    Dice dice_;
    float dither_;
    Block<Spare> spares_;
};

}  // namespace

void advect(const World& world, Board& board, Tray& tray, Network& network) {
    Advection advection(world, board, tray);
    accelerate_bulk(world, tray, network);
    for (const Node& node : network.nodes_of(*tray.tile))
        if (const Pool& pool = network.pools[node.pool]; pool.flows && !node.is_wide)
            advection.carry(node, pool);
}

}  // namespace scree::flow
