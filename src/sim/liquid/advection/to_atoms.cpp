#include "sim/liquid/advection/steps.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/advection/to_atoms.cpp"
#include <hwy/foreach_target.h>

#include "sim/liquid/grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE {
namespace {

using Shorts = hn::CappedTag<std::int16_t, chunk_size>;
using Lines = std::array<float, block_size + 1>;

constexpr WideLanes lanes;
constexpr int shorts_at_once = static_cast<int>(hn::MaxLanes(Shorts()));
constexpr std::int16_t most_units = static_cast<std::int16_t>(fastest_flow * Current::speed_units);

/// A 16-bit value for each column of a segment: `start` in the first column of its block, and `step` more in
/// each next one. Both are given by functions of the MAC cell.
template <class Start, class Step>
HWY_INLINE void spread_over_columns(int first, float scale, Start start, Step step, Speeds& row) {
    const hn::RebindToUnsigned<WideLanes::Tag> pairs;
    // The offset makes the conversion round to the nearest, on both sides of zero.
    constexpr int offset = 1 << 15;
    const auto rounded = [&](WideLanes::Vector value) HWY_ATTR {
        const auto within = hn::Min(hn::Max(value * lanes(scale), lanes(1 - offset)), lanes(offset - 1));
        return hn::BitCast(pairs,
                           hn::ConvertTo(hn::RebindToSigned<WideLanes::Tag>(), within + lanes(offset + 0.5F)));
    };
    const auto pair_from = [&](WideLanes::Vector value, WideLanes::Vector more) HWY_ATTR {
        return hn::Xor(hn::Or(rounded(value), hn::ShiftLeft<16>(rounded(value + more))),
                       hn::Set(pairs, 0x8000'8000));
    };
    alignas(64) std::array<std::uint32_t, chunk_size / 2> packed;
    for_each_column(first, [&](auto, int mac, int column) HWY_ATTR {
        const auto value = start(mac);
        const auto more = step(mac);
        hn::StoreInterleaved2(pair_from(value, more), pair_from(value + (more + more), more), pairs,
                              &packed[2 * static_cast<std::size_t>(column)]);
    });
    for (std::size_t pair = 0; pair < packed.size(); pair += WideLanes::count) {
        const auto values = hn::Load(pairs, &packed[pair]);
        hwy::CopyBytes<sizeof(values)>(&values, &row[2 * pair]);
    }
}

HWY_INLINE auto load(const Speeds& row, int x) {
    return hn::LoadU(Shorts(), &row[x]);
}

HWY_INLINE auto limited(hn::Vec<Shorts> speeds) {
    return hn::Min(hn::Max(speeds, hn::Set(Shorts(), -most_units)), hn::Set(Shorts(), most_units));
}

/// A value that goes linearly from the top of each block to its bottom.
struct Gradient {
    Speeds first_row;
    Speeds step;

    HWY_INLINE hn::Vec<Shorts> at(int row, int x) const {
        auto value = load(first_row, x);
        for (; row > 0; --row) value = hn::SaturatedAdd(value, load(step, x));
        return value;
    }
};

/// The transfer for one segment.
class SegmentTransfer {
public:
    SegmentTransfer(const MacGrid& grid, const Flow& flow, int first, Page& page)
        : grid_(grid), flow_(flow), first_(first), segment_(grid.segment_of(first)), page_(page) {}

    /// `inflows` are by MAC cell and column; see `lines_of`.
    void run(Cells& cells, const Field& inflows) {
        const Mask columns = columns_in(segment_.moves);
        const Mask films = columns_in(segment_.moves & ~(segment_.is_wet | positive_in(flow_.is_skin, first_)));
        Mask jets = 0;
        for_each_column(first_, [&](auto, int mac, int column) HWY_ATTR {
            const auto twice = lanes(flow_.side_velocity[up], mac) + lanes(flow_.side_velocity[down], mac);
            jets |= bits_of(WideLanes::Tag(), twice > lanes(2 * slowest_jet)) << column;
        });
        jets &= segment_.moves & segment_.has_air;
        const Mask loose =
            (films & ~columns_in(positive_in(flow_.is_resting, first_))) | (columns_in(jets) & ~films);
        for (int row = 0, y = segment_.top; row < block_size; ++row, ++y) {
            swept_[row] = segment_.cells[row] & columns;
            page_.swept[y] |= swept_[row];
            page_.carried[y] |= swept_[row] & segment_.tile->wet_row(y);
            page_.films[y] |= swept_[row] & films;
            page_.loose[y] |= swept_[row] & loose;
            page_.plain[y] = page_.carried[y] & ~(page_.loose[y] | segment_.tile->bubbles[y]);
            page_.wall[y] &= ~swept_[row];
        }
        update_atoms(cells);
        set_horizontal_speeds(inflows);
    }

private:
    template <class AtSide>
    HWY_INLINE void across_blocks(AtSide at_side, float start, Speeds& row) const {
        const auto step = [&](int mac) HWY_ATTR {
            return (at_side(right, mac) - at_side(left, mac)) * lanes(1.0F / block_size);
        };
        spread_over_columns(
            first_, Current::speed_units,
            [&](int mac) HWY_ATTR { return at_side(left, mac) + step(mac) * lanes(start); }, step, row);
    }

    template <class AtSide>
    HWY_INLINE void down_blocks(AtSide at_side, Gradient& gradient) const {
        const auto step = [&](int mac) HWY_ATTR {
            return (at_side(down, mac) - at_side(up, mac)) * lanes(1.0F / block_size);
        };
        const auto flat = [](int) HWY_ATTR { return lanes(0); };
        spread_over_columns(
            first_, Current::speed_units,
            [&](int mac) HWY_ATTR { return at_side(up, mac) + step(mac) * lanes(0.5F); }, flat,
            gradient.first_row);
        spread_over_columns(first_, Current::speed_units, step, flat, gradient.step);
    }

    /// `fractions` are in 32,768ths.
    template <class Gain>
    HWY_INLINE void update_axis(Cells& cells, int low_plane, const Speeds& fractions, Gain gain) const {
        const hn::Rebind<std::uint8_t, Shorts> bytes;
        std::uint8_t* low = cells.row_to_write(low_plane, segment_.top);
        std::uint8_t* high = cells.row_to_write(low_plane + 1, segment_.top);
        for (int row = 0; row < block_size; ++row, low += chunk_size, high += chunk_size) {
            const Mask liquid = swept_[row] & segment_.tile->liquid[segment_.top + row];
            for (int x = 0; x < chunk_size && liquid != 0; x += shorts_at_once) {
                const auto old = hn::Or(hn::PromoteTo(Shorts(), hn::LoadU(bytes, low + x)),
                                        hn::ShiftLeft<8>(hn::PromoteTo(Shorts(), hn::LoadU(bytes, high + x))));
                const auto kept = old - hn::MulFixedPoint15(old, load(fractions, x));
                const auto speed = hn::IfThenElse(lanes_in(Shorts(), liquid >> x),
                                                  limited(hn::SaturatedAdd(kept, gain(row, x))), old);
                const auto byte_mask = hn::Set(Shorts(), UINT8_MAX);
                hn::StoreU(hn::DemoteTo(bytes, hn::And(speed, byte_mask)), bytes, low + x);
                hn::StoreU(hn::DemoteTo(bytes, hn::And(hn::ShiftRight<8>(speed), byte_mask)), bytes, high + x);
            }
        }
    }

    /// FLIP with a little PIC (Zhu and Bridson 2005): v' = (1 - a) (v + change) + a grid.
    void update_atoms(Cells& cells) const {
        const auto gain_at = [&](Side side, int mac) HWY_ATTR {
            const auto change = lanes(flow_.side_change[side], mac);
            return change + (lanes(flow_.side_velocity[side], mac) - change) * lanes(flow_.pic, mac);
        };
        alignas(64) Speeds fractions;
        alignas(64) Speeds across;
        alignas(64) Gradient downward;
        spread_over_columns(
            first_, 1 << 15, [&](int mac) HWY_ATTR { return lanes(flow_.pic, mac); },
            [](int) HWY_ATTR { return lanes(0); }, fractions);
        across_blocks(gain_at, 0.5F, across);
        down_blocks(gain_at, downward);
        update_axis(cells, speed_x_low_plane, fractions, [&](int, int x) HWY_ATTR { return load(across, x); });
        update_axis(cells, speed_y_low_plane, fractions,
                    [&](int row, int x) HWY_ATTR { return downward.at(row, x); });
        for (int row = 0, y = segment_.top; row < block_size; ++row, ++y)
            rows::fill_where(swept_[row] & segment_.tile->liquid[y] & ~segment_.tile->flowing[y],
                             cells.row_to_write(heading_plane, y), in_current);
    }

    bool is_plain(int mac) const {
        float partly_open = 0;
        for (const Side each : sides)
            partly_open += flow_.apertures[each][mac] * (block_size - flow_.apertures[each][mac]);
        return !grid_.is(&Segment::is_cut, mac) && partly_open == 0 && flow_.touches_body[mac] == 0;
    }

    /// The horizontal velocity on each of the five vertical lines of a wet MAC cell that walls cut. Each line
    /// passes what has come into the columns before it, from the left, from above and below, and from bodies.
    /// So each column keeps its volume, as it does in a plain block.
    Lines lines_of(int mac, const std::array<BlockRow, 4>& walled, const Field& inflows) const {
        const BlockMask open = grid_.cells_of(&Segment::cells, mac);
        std::array<BlockMask, 4> outlets;
        std::array<float, 4> speeds;
        for (const Side side : sides) {
            outlets[side] = open & Block::edges[side] & ~block_in(walled[side], mac - first_);
            speeds[side] = flow_.side_flux[side][mac] / std::max(1.0F, count_of(outlets[side]));
        }
        std::array<float, block_size> gains;
        float surplus = flow_.side_flux[left][mac] - flow_.side_flux[right][mac];
        for (int x = 0; x < block_size; ++x)
            surplus += gains[x] = (flow_.touches_body[mac] > 0 ? inflows[block_size * mac + x] : 0) +
                                  speeds[up] * count_of(outlets[up] & Block::column << x) -
                                  speeds[down] * count_of(outlets[down] & Block::column << x);
        Lines lines{speeds[left], 0, 0, 0, speeds[right]};
        float flux = flow_.side_flux[left][mac];
        for (int x = 0; x < block_size - 1; ++x) {
            const BlockMask column = open & Block::column << x;
            flux += gains[x] - surplus * count_of(column) / count_of(open);
            if (const BlockMask pairs = column & open >> 1; pairs != 0) lines[x + 1] = flux / count_of(pairs);
        }
        return lines;
    }

    void follow_walls(const Field& inflows, std::array<Speeds, 2>& speeds) const {
        const Mask near_walls = segment_.moves & segment_.is_wet & (segment_.touches_wall | segment_.is_cut);
        if (near_walls == 0) return;
        std::array<BlockRow, 4> walled;
        for (const Side side : sides)
            for (int row = 0; row < block_size; ++row)
                walled[side][row] = segment_.tile->next_to(&Tile::wall, side, segment_.top + row);
        for_each_bit(near_walls, [&](int column) HWY_ATTR {
            if (is_plain(first_ + column)) return;
            const Lines lines = lines_of(first_ + column, walled, inflows);
            for (int x = 0; x < block_size; ++x) {
                for (int end = 0; end < 2; ++end)
                    speeds[end][block_size * column + x] = to_units(lines[x + end]);
                page_.uneven[segment_.top + x] |= swept_[x] & Mask{Block::row} << (block_size * column);
            }
        });
    }

    /// The first layer comes first, and so may write whole rows.
    HWY_INLINE void store(const Speeds& speeds, SharedRows& stored) const {
        const bool is_first_layer = first_ < grid_.first_layer_end;
        for (int row = 0; row < (is_first_layer ? 1 : block_size); ++row) {
            Speeds& own = is_first_layer ? stored.shared(segment_.top) : stored.own(segment_.top + row);
            for (int x = 0; x < chunk_size; x += shorts_at_once) {
                const auto chosen = lanes_in(Shorts(), is_first_layer ? all_bits : swept_[row] >> x);
                hn::StoreU(hn::IfThenElse(chosen, limited(load(speeds, x)), load(own, x)), Shorts(), &own[x]);
            }
        }
    }

    void set_horizontal_speeds(const Field& inflows) const {
        const auto velocity_at = [&](Side side, int mac)
                                     HWY_ATTR { return lanes(flow_.side_velocity[side], mac); };
        alignas(64) std::array<Speeds, 2> speeds;
        across_blocks(velocity_at, 0, speeds[0]);
        across_blocks(velocity_at, 1, speeds[1]);
        follow_walls(inflows, speeds);
        store(speeds[0], page_.left_speeds);
        store(speeds[1], page_.right_speeds);
        if (first_ >= grid_.first_layer_end) return;
        // The tilt at a face is the mean of its two MAC cells', and none where either has none.
        const auto tilt_at = [&](Side side, int mac) HWY_ATTR {
            const auto own = lanes(flow_.tilt, mac);
            const auto other = lanes(flow_.tilt, side == left ? mac - 1 : mac + 1);
            const auto mean = hn::Min(hn::Max((own + other) * lanes(0.25F), lanes(-0.5F)), lanes(0.5F));
            return lanes.positive(hn::Abs(own * other)) * mean;
        };
        across_blocks(tilt_at, 0, page_.tilts[segment_.top / block_size]);
    }

    const MacGrid& grid_;
    const Flow& flow_;
    int first_;
    const Segment& segment_;
    Page& page_;
    BlockRow swept_{};
};

void transfer_page(Matter& matter, const MacGrid& grid, const Flow& flow, const Field& inflows, Page& page) {
    page.tilts = {};
    for (MaskSquare* mask : {&page.swept, &page.carried, &page.ghosts, &page.films, &page.loose, &page.plain,
                             &page.uneven, &page.evicted})
        mask->fill(0);
    for (int y = 0; y < chunk_size; ++y) page.wall[y] = page.tile->wall[y] | page.tile->wet_row(y);
    if (!page.tile->is_wet) return;
    Cells& cells = matter.grid.chunk_or_stand_in(page.tile->position).cells;
    grid.for_each_segment(*page.tile, [&](int first) HWY_ATTR {
        if (grid.segment_of(first).moves != 0) SegmentTransfer(grid, flow, first, page).run(cells, inflows);
    });
}

}  // namespace
}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::liquid {

HWY_EXPORT(transfer_page);

void transfer_to_atoms(Matter& matter, const MacGrid& grid, const Flow& flow,
                       std::span<const CoupledBody> bodies, ScratchBuffer& buffer, Workers& workers) {
    // The volume that bodies push into each column of each MAC cell.
    Field& inflows = buffer.inflows;
    inflows.reset(bodies.empty() ? 0 : block_size * grid.size());
    for (const CoupledBody& body : bodies)
        for (const OutlineFace& face : body.outline)
            if (face.meets == OutlineFace::Meets::Liquid)
                inflows[block_size * face.mac + face.beyond().x % block_size] -=
                    dot(body.area_of(face), body.motion);
    workers.for_each(buffer.pages().size(), 2 * tiles_worth_sharing, [&](std::size_t index) {
        HWY_DYNAMIC_DISPATCH(transfer_page)(matter, grid, flow, inflows, *buffer.pages()[index]);
    });
}

}  // namespace scree::liquid
#endif
