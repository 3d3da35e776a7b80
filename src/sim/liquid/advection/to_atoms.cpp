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

using Shorts = hn::RebindToSigned<CellPairs>;
using Words = hn::RebindToUnsigned<WideLanes::Tag>;
using Lines = std::array<float, block_size + 1>;

constexpr WideLanes lanes;
constexpr int shorts_at_once = static_cast<int>(hn::MaxLanes(Shorts()));
constexpr std::int16_t most_units = static_cast<std::int16_t>(fastest_flow * Current::speed_units);

/// Rounds values to whole numbers between `-most` and `most`, which end in the low 16 bits of their lanes.
HWY_INLINE hn::Vec<Words> rounded(WideLanes::Vector values, float most = INT16_MAX) {
    return rounded_bits(WideLanes::Tag(), hn::Min(hn::Max(values, lanes(-most)), lanes(most)));
}

HWY_INLINE hn::Vec<Words> pair_of(hn::Vec<Words> first, hn::Vec<Words> second) {
    return hn::Or(hn::And(first, hn::Set(Words(), UINT16_MAX)), hn::ShiftLeft<16>(second));
}

HWY_INLINE void store_pairs(hn::Vec<Words> pairs, std::int16_t* first) {
    hwy::CopyBytes<sizeof(pairs)>(&pairs, first);
}

/// Interpolates a speed from the left side of some blocks to their right side, for each of their four columns.
/// The first of those is taken `start` cells from the left side.
HWY_INLINE std::array<hn::Vec<Words>, block_size> across_blocks(WideLanes::Vector on_left,
                                                                WideLanes::Vector on_right, float start,
                                                                float most) {
    const auto step = (on_right - on_left) * lanes(float{Current::speed_units} / block_size);
    const auto first = on_left * lanes(Current::speed_units) + step * lanes(start);
    const auto third = first + (step + step);
    return {rounded(first, most), rounded(first + step, most), rounded(third, most),
            rounded(third + step, most)};
}

/// What the atoms of a segment take from the grid. Each array has a value for every other column.
struct Gains {
    using Values = std::array<std::int16_t, chunk_size / 2>;

    alignas(64) Values fractions;  ///< the PIC fraction, in 32,768ths
    std::array<Values, 2> across;  ///< for the even and for the odd columns
    Values downward;               ///< for the top row
    Values downward_step;          ///< from each row to the next
};

HWY_INLINE auto load(const std::int16_t& first) {
    return hn::LoadU(Shorts(), &first);
}

/// FLIP with a little PIC (Zhu and Bridson 2005): v' = (1 - a) v + gain, for the even and the odd columns of
/// one vector. The gain is (1 - a) change + a grid.
HWY_INLINE void update_speeds(std::uint8_t* low, std::uint8_t* high, const CellMask<CellPairs>& liquid,
                              hn::Vec<Shorts> fractions, const std::array<hn::Vec<Shorts>, 2>& gains) {
    const std::array old = transpose_bytes(load_cells(CellPairs(), low), load_cells(CellPairs(), high));
    const auto updated = [&](int half) HWY_ATTR {
        const auto speed = hn::BitCast(Shorts(), old[half]);
        const auto sum = hn::SaturatedAdd(speed - hn::MulFixedPoint15(speed, fractions), gains[half]);
        return hn::BitCast(
            CellPairs(), hn::Min(hn::Max(sum, hn::Set(Shorts(), -most_units)), hn::Set(Shorts(), most_units)));
    };
    const std::array planes = transpose_bytes(updated(0), updated(1));
    store_cells(planes[0], liquid, low);
    store_cells(planes[1], liquid, high);
}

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
        set_vertical_speeds();
    }

private:
    bool is_in_first_layer() const { return first_ < grid_.first_layer_end; }

    HWY_INLINE void find_gains(Gains& gains) const {
        for_each_column(first_, [&](auto, int mac, int column) HWY_ATTR {
            const auto fraction = lanes(flow_.pic, mac);
            const auto gain_at = [&](Side side) HWY_ATTR {
                const auto change = lanes(flow_.side_change[side], mac);
                return change + (lanes(flow_.side_velocity[side], mac) - change) * fraction;
            };
            const std::array across = across_blocks(gain_at(left), gain_at(right), 0.5F, INT16_MAX);
            const auto step = (gain_at(down) - gain_at(up)) * lanes(float{Current::speed_units} / block_size);
            const auto downward = gain_at(up) * lanes(Current::speed_units) + step * lanes(0.5F);
            const std::size_t at = 2 * static_cast<std::size_t>(column);
            const auto store_twice = [&](WideLanes::Vector values, Gains::Values& stored) HWY_ATTR {
                store_pairs(pair_of(rounded(values), rounded(values)), &stored[at]);
            };
            store_pairs(pair_of(across[0], across[2]), &gains.across[0][at]);
            store_pairs(pair_of(across[1], across[3]), &gains.across[1][at]);
            store_twice(fraction * lanes(1 << 15), gains.fractions);
            store_twice(downward, gains.downward);
            store_twice(step, gains.downward_step);
        });
    }

    void update_atoms(Cells& cells) const {
        Gains gains;
        find_gains(gains);
        std::array<std::uint8_t*, 4> planes;
        for (int plane = speed_x_low_plane; std::uint8_t*& top_row : planes)
            top_row = cells.row_to_write(plane++, segment_.top);
        BlockRow liquid;
        for (int row = 0, y = segment_.top; row < block_size; ++row, ++y) {
            liquid[row] = swept_[row] & segment_.tile->liquid[y];
            rows::fill_where(liquid[row] & ~segment_.tile->flowing[y], cells.row_to_write(heading_plane, y),
                             in_current);
        }
        for (int x = 0; x < chunk_size; x += cells_in_pairs) {
            if ((columns_of(liquid) >> x & bit_range(0, cells_in_pairs - 1)) == 0) continue;
            const auto fractions = load(gains.fractions[x / 2]);
            auto downward = load(gains.downward[x / 2]);
            for (int row = 0, cell = x; row < block_size; ++row, cell += chunk_size) {
                const CellMask<CellPairs> chosen(liquid[row] >> x);
                update_speeds(planes[0] + cell, planes[1] + cell, chosen, fractions,
                              {load(gains.across[0][x / 2]), load(gains.across[1][x / 2])});
                update_speeds(planes[2] + cell, planes[3] + cell, chosen, fractions, {downward, downward});
                downward = hn::SaturatedAdd(downward, load(gains.downward_step[x / 2]));
            }
        }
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

    void follow_walls(const Field& inflows, Speeds& on_left, Speeds& on_right) const {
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
                on_left[block_size * column + x] = to_units(lines[x]);
                on_right[block_size * column + x] = to_units(lines[x + 1]);
                page_.uneven[segment_.top + x] |= swept_[x] & Mask{Block::row} << (block_size * column);
            }
        });
    }

    /// Fills in a row by `across_blocks`, from the speeds that `at_side(side, mac)` gives.
    template <class AtSide>
    HWY_INLINE void interpolate(AtSide at_side, float start, Speeds& row) const {
        for_each_column(first_, [&](auto, int mac, int column) HWY_ATTR {
            const std::array each = across_blocks(at_side(left, mac), at_side(right, mac), start, most_units);
            hn::StoreInterleaved2(pair_of(each[0], each[1]), pair_of(each[2], each[3]), Words(),
                                  reinterpret_cast<std::uint32_t*>(&row[std::size_t{block_size} * column]));
        });
    }

    void find_horizontal_speeds(const Field& inflows, Speeds& on_left, Speeds& on_right) const {
        const auto velocity_at = [&](Side side, int mac)
                                     HWY_ATTR { return lanes(flow_.side_velocity[side], mac); };
        interpolate(velocity_at, 0, on_left);
        interpolate(velocity_at, 1, on_right);
        follow_walls(inflows, on_left, on_right);
    }

    /// Copies the speeds of the swept cells.
    HWY_INLINE void merge(const Speeds& speeds, SharedRows& stored) const {
        for (int row = 0; row < block_size; ++row) {
            Speeds& own = stored.own(segment_.top + row);
            for (int x = 0; x < chunk_size; x += shorts_at_once)
                hn::StoreU(hn::IfThenElse(lanes_in(Shorts(), swept_[row] >> x), load(speeds[x]), load(own[x])),
                           Shorts(), &own[x]);
        }
    }

    /// The first layer comes first, and so may write whole rows.
    void set_horizontal_speeds(const Field& inflows) const {
        if (!is_in_first_layer()) {
            alignas(64) std::array<Speeds, 2> speeds;
            find_horizontal_speeds(inflows, speeds[0], speeds[1]);
            merge(speeds[0], page_.left_speeds);
            return merge(speeds[1], page_.right_speeds);
        }
        find_horizontal_speeds(inflows, page_.left_speeds.shared(segment_.top),
                               page_.right_speeds.shared(segment_.top));
        // The tilt at a face is the mean of its two MAC cells', and none where either has none.
        const auto tilt_at = [&](Side side, int mac) HWY_ATTR {
            const auto own = lanes(flow_.tilt, mac);
            const auto other = lanes(flow_.tilt, side == left ? mac - 1 : mac + 1);
            const auto mean = hn::Min(hn::Max((own + other) * lanes(0.25F), lanes(-0.5F)), lanes(0.5F));
            return lanes.positive(hn::Abs(own * other)) * mean;
        };
        interpolate(tilt_at, 0, page_.tilts[segment_.top / block_size]);
    }

    void set_vertical_speeds() const {
        const hn::RebindToSigned<WideLanes::Tag> integers;
        const hn::Rebind<std::int16_t, WideLanes::Tag> shorts;
        std::array<BlockSpeeds, block_size> further;
        BlockSpeeds* speeds = is_in_first_layer() ? &page_.block_rises[segment_.top] : further.data();
        for_each_column(first_, [&](auto, int mac, int column) HWY_ATTR {
            const auto top = lanes(flow_.side_velocity[up], mac) * lanes(Current::speed_units);
            const auto growth = lanes(flow_.side_velocity[down], mac) * lanes(Current::speed_units) - top;
            for (int row = 0; row < block_size; ++row) {
                const auto speed = top + growth * lanes((static_cast<float>(row) + 0.5F) / block_size);
                const auto within = hn::Min(hn::Max(speed, lanes(-most_units)), lanes(most_units));
                hn::StoreU(hn::DemoteTo(shorts, hn::ConvertTo(integers, within)), shorts, &speeds[row][column]);
            }
        });
        for (int row = 0, y = segment_.top; row < block_size && !is_in_first_layer(); ++row, ++y)
            page_.set_rises(y, swept_[row], [&](int x) { return further[row][x / block_size]; });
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
                             &page.uneven, &page.evicted, &page.has_own_rise})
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
