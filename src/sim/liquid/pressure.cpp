#include "sim/liquid/pressure.hpp"

#include <algorithm>
#include <queue>

namespace scree {
namespace {

/// The share of the ideal flow that gets through an opening, as for a real sharp-edged one.
constexpr float discharge = 0.6F;
/// A surface rises at no more than this share of the speed that its head gives.
constexpr float rising_share = 0.2F;
/// Slower outflow than this, in cells a tick, oozes into the grid; faster flies.
constexpr float slowest_jet = 1.0F;
constexpr int widest_spout = 8;
constexpr int thickest_overflow = 16;
constexpr int largest_bubble = 12;

class Equalizer {
public:
    Equalizer(Mover& mover, const Pool& pool) : mover_(mover), pool_(pool) {}

    void run() {
        sources_.reserve(pool_.spans.size());
        for (Span& span : pool_.spans) sources_.push_back({static_cast<float>(span.top) - span.load, &span});
        // What floats is itself level only to a cell, and chasing that difference would never end.
        if (std::ranges::count(pool_.spans, Cover::Liquid, &Span::cover) > 0) slack_ = 1;
        std::vector<Surface> sinks;
        const Surface head = std::ranges::min(sources_, {}, &Surface::level);
        for (const Surface& surface : sources_) {
            const Span& span = *surface.span;
            if (span.cover != Cover::Lid && span.basin != head.span->basin && surface.level - head.level > 1)
                sinks.push_back(surface);
        }
        const auto is_below_head = [&](const Hole& hole) {
            return static_cast<float>(hole.cell.y) > head.level;
        };
        if (sinks.empty() && std::ranges::none_of(pool_.holes, is_below_head) && !pool_.has_drain()) return;

        std::ranges::make_heap(sources_, is_lower);
        measure_passages(head.span->x);
        for (const Hole& hole : pool_.holes) drain(hole);
        for (Span& span : pool_.spans)
            if (span.over_drain) gush(span);
        std::ranges::sort(sinks, is_lower);
        // A jet takes all that its pipe can bring, so it comes first, and leaves none for the rest of its
        // basin.
        std::vector<int> fed;
        for (const Surface& sink : sinks) {
            if (!spouts(sink)) continue;
            fill(sink, Outflow::Jet);
            fed.push_back(sink.span->basin);
        }
        for (const Surface& sink : sinks)
            if (std::ranges::count(fed, sink.span->basin) == 0) fill(sink, Outflow::Swell);
    }

private:
    enum class Outflow : std::uint8_t { Swell, Jet };

    struct Surface {
        float level;  ///< the row of its top, less the weight of whatever floats on it, in cells of liquid
        Span* span;
    };

    static bool is_lower(const Surface& a, const Surface& b) {
        return a.level > b.level || (a.level == b.level && a.span > b.span);
    }

    /// For each column, the narrowest passage between it and the head: no more than that can get there.
    void measure_passages(int head_x) {
        const auto [leftmost, rightmost] = std::ranges::minmax(pool_.spans, {}, &Span::x);
        left_ = leftmost.x;
        std::vector<int> section(rightmost.x - left_ + 1);
        for (const Span& span : pool_.spans) section[span.x - left_] += span.contact_to_right;
        passage_.assign(section.size(), INT16_MAX);
        const std::size_t head = head_x - left_;
        for (std::size_t i = head; i > 0; --i) passage_[i - 1] = std::min(passage_[i], section[i - 1]);
        for (std::size_t i = head + 1; i < section.size(); ++i)
            passage_[i] = std::min(passage_[i - 1], section[i - 1]);
    }

    /// The speed of the flow into a cell at this level, or 0 if the head is no higher.
    float speed_into(float level) const {
        const float head = sources_.empty() ? 0 : level - sources_.front().level - slack_;
        return head > 0 ? std::sqrt(2 * gravity * head) : 0;
    }

    /// Whether one more atom fits through the passage to column `x` in this tick.
    bool passes(int x, float speed) const {
        const float capacity = static_cast<float>(passage_[x - left_]) * speed * discharge * mover_.fluidity;
        return static_cast<float>(moved_) + odds_ < capacity;
    }

    /// Gives up the highest cell of the pool, if that is higher than `level`.
    std::optional<Point> take_above(float level) {
        while (speed_into(level) > 0) {
            std::ranges::pop_heap(sources_, is_lower);
            Surface& source = sources_.back();
            const Point cell = source.span->top_cell();
            if (source.span->depth() <= 0 || !mover_.holds_liquid(cell)) {
                sources_.pop_back();
                continue;
            }
            ++source.span->top;
            source.level += 1;
            std::ranges::push_heap(sources_, is_lower);
            ++moved_;
            return float_to_top(cell);
        }
        return std::nullopt;
    }

    /// Trades a cell of the pool for the top of what floats on it, so that taking it leaves no gap.
    Point float_to_top(Point cell) {
        Point top = cell;
        while (mover_.floats(top + above)) --top.y;
        if (top != cell) mover_.move(cell, top);
        return top;
    }

    void drain(const Hole& hole) {
        const auto level = static_cast<float>(hole.cell.y);
        const float speed = speed_into(level);
        const int x = hole.cell.x - hole.direction;
        if (speed == 0 || !mover_.is_airy(hole.cell)) return;
        if (hole.face_of >= 0 && pool_.spans[hole.face_of].cover == Cover::Air) return;
        mover_.grid.mark_dirty({x, hole.cell.y});

        const float jet = jet_speed(speed);
        const bool flies =
            jet > slowest_jet && mover_.can_fling() && mover_.is_airy(hole.cell + Point{hole.direction, 0});
        for (int left = mover_.dice.round(speed * mover_.fluidity * (flies ? 1 : discharge)); left > 0;
             --left) {
            const std::optional<Point> from = passes(x, speed / discharge) ? take_above(level) : std::nullopt;
            if (!from) return;
            if (!flies) return mover_.move(*from, hole.cell);
            const Vec2 velocity{static_cast<float>(hole.direction) * mover_.dice.between(0.94F, 1),
                                mover_.dice.between(-0.02F, 0.02F)};
            mover_.fling(*from, hole.cell, velocity * jet);
        }
    }

    /// The liquid over a drain drops a cell or two a tick by itself. If its head cannot drive that much, atoms
    /// go back; what more it can drive leaves as a jet.
    void gush(Span& span) {
        const Point nozzle{span.x, span.bottom + 1};
        const auto level = static_cast<float>(nozzle.y);
        const float speed = speed_into(level);
        if (span.depth() <= 0 || !mover_.holds_liquid(nozzle)) return;
        int due = mover_.dice.round(speed * discharge * mover_.fluidity);
        for (const Point cell : {nozzle + below, nozzle}) {
            if (!mover_.holds_liquid(cell) || mover_.grid.fall(cell) != fall::slowest) continue;
            if (--due < 0 && span.top > 0 && mover_.is_airy(span.top_cell() + above))
                mover_.move(cell, {span.x, --span.top});
            else  // at uneven speeds, since rows that left as one would fall as stripes
                mover_.move(cell, cell, fall::from_speed(1 + jet_speed(speed) * mover_.dice.between(0, 1)));
        }
        for (; due > 0 && mover_.can_fling(); --due) {
            const std::optional<Point> from = take_above(level);
            if (!from) return;
            mover_.fling(
                *from, nozzle,
                Vec2{mover_.dice.between(-0.02F, 0.02F), mover_.dice.between(0.8F, 1)} * jet_speed(speed));
        }
    }

    /// Gas with liquid over it is on its way up, and filling it in would skip the journey.
    bool is_bubble(Point cell) const {
        for (int left = largest_bubble; left > 0 && cell.y >= 0 && mover_.is_airy(cell); --left) --cell.y;
        return mover_.bands.is_liquid(mover_.grid.material(cell)) &&
               mover_.grid.fall(cell) <= fall::slowest + 1;
    }

    bool is_solid(Point cell) const { return mover_.bands.is_fixed(mover_.grid.material(cell)); }

    /// How far it is from a cell of the pool to a solid on one side, if that is near.
    std::optional<int> gap_to_solid(Point cell, int direction) const {
        for (int gap = 1; gap <= widest_spout; ++gap) {
            cell.x += direction;
            if (!mover_.holds_liquid(cell)) return is_solid(cell) ? std::optional(gap) : std::nullopt;
        }
        return std::nullopt;
    }

    /// Whether a span stands in the mouth of a pipe, with no more over the rim than a jet can punch through.
    bool is_spout(const Span& span) const {
        if (span.cover != Cover::Air) return false;
        for (int y = span.top; y < std::min(span.bottom - 2, span.top + thickest_overflow); ++y) {
            const std::optional<int> left = gap_to_solid({span.x, y}, -1);
            const std::optional<int> right = left ? gap_to_solid({span.x, y}, 1) : std::nullopt;
            if (!right) continue;
            return *left + *right <= widest_spout + 1 && !is_solid({span.x - *left, span.top - 1}) &&
                   !is_solid({span.x + *right, span.top - 1});
        }
        return false;
    }

    float jet_speed(float speed) const { return speed * std::sqrt(mover_.fluidity); }

    bool spouts(const Surface& sink) const {
        return jet_speed(speed_into(sink.level - 1)) > slowest_jet && mover_.can_fling() &&
               is_spout(*sink.span);
    }

    void fill(const Surface& sink, Outflow outflow) {
        const Span& span = *sink.span;
        float level = sink.level - 1;
        const float speed = speed_into(level);
        Point cell = span.top_cell() + above;
        if (speed == 0 || span.depth() <= 0 || sources_.front().span->basin == span.basin) return;
        Point roof = cell;
        while (mover_.floats(roof)) --roof.y;
        if (roof.y < 0 || !mover_.is_airy(roof) || is_bubble(roof)) return;
        mover_.grid.mark_dirty(span.top_cell());

        const float jet = jet_speed(speed);
        const float rate = speed * mover_.fluidity * (outflow == Outflow::Jet ? discharge : rising_share);
        for (int left = mover_.dice.round(rate); left > 0 && roof.y >= 0 && mover_.is_airy(roof); --left) {
            const std::optional<Point> from = passes(span.x, speed) ? take_above(level) : std::nullopt;
            if (!from) return;
            if (outflow == Outflow::Jet) {
                const Vec2 velocity{mover_.dice.between(-0.12F, 0.12F), -mover_.dice.between(0.8F, 0.95F)};
                mover_.fling(*from, cell, velocity * jet);
                continue;
            }
            // What floats is lifted a cell, by moving its lowest atom to its top.
            if (roof != cell) mover_.move(cell, roof);
            mover_.move(*from, cell);
            --cell.y, --roof.y;
            level -= 1;
        }
    }

    Mover& mover_;
    const Pool& pool_;
    std::vector<Surface> sources_;  ///< a heap, with the highest first
    std::vector<int> passage_;
    float slack_ = 0;
    int left_ = 0;
    int moved_ = 0;
    float odds_ = mover_.dice.between(0, 1);  ///< rounds a passage's capacity by chance
};

}  // namespace

void equalize(Mover& mover, const Pool& pool) {
    const auto in_first_basin = [&](const Span& span) { return span.basin == pool.spans.front().basin; };
    if (!pool.holes.empty() || pool.has_drain() || !std::ranges::all_of(pool.spans, in_first_basin))
        Equalizer(mover, pool).run();
}

}  // namespace scree
