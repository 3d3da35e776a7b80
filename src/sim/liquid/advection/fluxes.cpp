#include "sim/liquid/advection/steps.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/advection/fluxes.cpp"
#include <hwy/foreach_target.h>

#include "sim/liquid/grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE {
namespace {

constexpr int margin = Page::margin;
constexpr int one_cell = Current::speed_units;

/// The pages to the left of one, itself, and the one to its right. Positions count from the middle one's left
/// edge.
using Parts = std::array<const Page*, 3>;

/// The columns of each part that a row can draw on.
constexpr std::array<Mask, 3> seen{all_bits << (chunk_size - margin), all_bits,
                                   all_bits >> (chunk_size - margin)};

/// Whether a row has the velocities of the row above it, in the same blocks.
bool is_like_row_above(const Parts& parts, int y) {
    Mask differences = 0;
    for (int part = 0; part < 3; ++part)
        if (const Page* page = parts[part])
            differences |= ((page->swept[y] ^ page->swept[y - 1]) | (page->wall[y] ^ page->wall[y - 1]) |
                            page->ghosts[y] | page->ghosts[y - 1]) &
                           seen[part];
    return differences == 0;
}

/// The flux through a side is the displacement of the point that arrives there: f(x + u(x)) = u(x). Taking u(x)
/// itself would grow spikes in fast flow. So this goes along a row, sends the sides of the swept blocks to
/// where they arrive, and interpolates between them.
class Inversion {
public:
    HWY_INLINE Inversion(const Parts& parts, int y) : parts_(parts), y_(y), end_(next_wall(-margin)) {}

    HWY_INLINE void run(Speeds& fluxes) {
        std::array<std::uint32_t, chunk_size + batch> row;
        row_ = row.data();
        for (int part = 0; part < 3; ++part)
            if (parts_[part] != nullptr) add_part(part);
        if (end_ < chunk_size + margin) pass_wall();
        fill(chunk_size, static_cast<float>(last_speed_), 0);
        for (int x = 0; x < chunk_size; ++x) fluxes[x] = static_cast<std::int16_t>(row[x]);
    }

private:
    /// The sides are filled in by this many at a time, so a row may be overrun.
    static constexpr int batch = 8;
    static constexpr int far = 4 * chunk_size;

    /// The first wall at or after a position.
    HWY_INLINE int next_wall(int x) const {
        for (int part = (x >> chunk_bits) + 1; part < 3; ++part, x = 0)
            if (const Mask walls = (parts_[part] != nullptr ? parts_[part]->wall[y_] : all_bits) & seen[part] &
                                   all_bits << (x & last_in_chunk);
                walls != 0)
                return (part - 1) * chunk_size + lowest_bit(walls);
        return far;
    }

    /// Goes on to the open cells that follow the next stretch of wall.
    HWY_INLINE void pass_wall() {
        add(end_, 0);
        const Page* page = parts_[(end_ >> chunk_bits) + 1];
        const int column = end_ & last_in_chunk;
        start_ = end_ + (page != nullptr ? std::countr_one(page->wall[y_] >> column) : chunk_size - column);
        end_ = next_wall(start_);
        add(start_, 0);
    }

    HWY_INLINE void add_part(int part) {
        const Page& page = *parts_[part];
        const int offset = (part - 1) * chunk_size;
        const Speeds& left_speeds = page.left_speeds[y_];
        for (Mask cells = page.swept[y_] & seen[part]; cells != 0 && next_ < chunk_size;) {
            const int first = lowest_bit(cells);
            const int last = first + std::countr_one(cells >> first) - 1;
            cells &= ~bit_range(first, last);
            while (end_ < offset + first) pass_wall();
            for (Mask knots = bit_range(first, last) & (first_columns | page.uneven[y_] | bit(first));
                 knots != 0 && next_ < chunk_size; knots &= knots - 1)
                add_between_walls(offset + lowest_bit(knots), left_speeds[lowest_bit(knots)]);
            const bool goes_on =
                last == last_in_chunk && parts_[part + 1] != nullptr && has_bit(parts_[part + 1]->swept[y_], 0);
            if (!goes_on) add_between_walls(offset + last + 1, page.right_speeds[y_][last]);
        }
    }

    /// No point goes past the walls on either side of it, or leaves one.
    HWY_INLINE void add_between_walls(int x, int speed) {
        add(x, x == start_ || x == end_
                   ? 0
                   : std::min(std::max(speed, (start_ - x) * one_cell), (end_ - x) * one_cell));
    }

    /// Adds the point at `x`, which moves at `speed`.
    HWY_INLINE void add(int x, int speed) {
        const int arrival = x * one_cell + speed;
        const int end = std::min(chunk_size, (arrival >> std::countr_zero(unsigned{one_cell})) + 1);
        if (next_ < end) {
            const float slope = last_arrival_ == INT32_MIN ? 0
                                                           : static_cast<float>(speed - last_speed_) /
                                                                 static_cast<float>(arrival - last_arrival_);
            fill(end, static_cast<float>(speed) - slope * static_cast<float>(arrival - next_ * one_cell),
                 slope * one_cell);
            next_ = end;
        }
        last_arrival_ = arrival;
        last_speed_ = speed;
    }

    /// From the next side up to `end`, with a value that grows by `step` from each to the next.
    HWY_INLINE void fill(int end, float value, float step) const {
        const hn::CappedTag<float, batch> floats;
        auto offsets = hn::Iota(floats, 0);
        for (int x = next_; x < end; x += static_cast<int>(hn::Lanes(floats))) {
            hn::StoreU(rounded_bits(floats, hn::Set(floats, value) + offsets * hn::Set(floats, step)),
                       hn::RebindToUnsigned<decltype(floats)>(), row_ + x);
            offsets = offsets + hn::Set(floats, static_cast<float>(hn::Lanes(floats)));
        }
    }

    const Parts& parts_;
    int y_;
    int start_ = -far;  ///< the open cells at hand
    int end_;
    std::uint32_t* row_ = nullptr;
    int next_ = 0;  ///< the first side that has no flux yet
    int last_arrival_ = INT32_MIN;
    int last_speed_ = 0;
};

Mask find_active_rows(const Parts& parts) {
    MaskSquare movers{};
    for (int part = 0; part < 3; ++part)
        if (const Page* page = parts[part])
            for (int y = 0; y < chunk_size; ++y) movers[y] |= page->movers(y) & seen[part];
    std::array<std::uint8_t, chunk_size> is_active;
    for (int y = 0; y < chunk_size; ++y) is_active[y] = movers[y] != 0 && parts[1]->wall[y] != all_bits ? 1 : 0;
    return rows::equal_to(is_active.data(), 1);
}

void invert_page(Page& page) {
    const Parts parts{page.neighbor({-1, 0}), &page, page.neighbor({1, 0})};
    page.active_rows = find_active_rows(parts);
    for (int top = 0; top < chunk_size; top += block_size) {
        if ((page.active_rows >> top & Block::row) == 0) continue;
        bool are_alike = true;
        for (int y = top + 1; y < top + block_size; ++y) are_alike = are_alike && is_like_row_above(parts, y);
        Inversion(parts, top).run(page.fluxes.shared(top));
        for (int y = top + 1; y < top + block_size && !are_alike; ++y) {
            Speeds& own = page.fluxes.own(y);
            if (is_like_row_above(parts, y))
                own = page.fluxes[y - 1];
            else
                Inversion(parts, y).run(own);
        }
    }
}

}  // namespace
}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::liquid {

HWY_EXPORT(invert_page);

void find_fluxes(Page& page) {
    HWY_DYNAMIC_DISPATCH(invert_page)(page);
}

}  // namespace scree::liquid
#endif
