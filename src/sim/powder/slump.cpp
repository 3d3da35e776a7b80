#include "sim/powder/slump.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

#include "scree/world/chunk_map.hpp"
#include "sim/powder/avalanche.hpp"
#include "sim/powder/heap.hpp"
#include "sim/powder/tridiagonal_system.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::powder;

/// One slope of a powder, stored as the free cell on top of each of a run of columns. Call `survey`, then
/// `plan`, then `shift_grains`.
class Slope {
public:
    Slope(PowderAccess& world, MaterialId powder)
        : world_(world),
          grid_(world.grid),
          materials_(*world.materials),
          bands_(materials_.bands()),
          heap_(world.matter, powder),
          powder_(powder) {}

    const std::vector<Point>& surface() const { return surface_; }

    /// Traces the surface both ways from `start`, and lists its columns in `direction` (1 or -1). The caller
    /// picks that at random, so that the order of the work gives no visible bias.
    void survey(Point start, int direction) {
        direction_ = direction;
        surface_.reserve(4 * flat_stretch);
        surface_.assign(1, start);
        extend(-direction);
        std::ranges::reverse(surface_);
        extend(direction);
        // The first trace may have stopped on the flat top of a tower, before the tower's height was known.
        if (const Point first = surface_.front();
            heap_.is_free(first) && !heap_.is_free(first + below) &&
            std::ranges::max(surface_, {}, &Point::y).y - first.y > 2 * flat_stretch) {
            std::ranges::reverse(surface_);
            extend(-direction);
            std::ranges::reverse(surface_);
        }
        if (!bands_.is_airy(grid_.material(start))) return;
        for (const int way : {direction, -direction}) {
            extend_runout(way);
            std::ranges::reverse(surface_);
        }
    }

    /// Computes how many grains each column gains or loses over `ticks`, by one implicit step of diffusion.
    void plan(int ticks, Random& random) {
        const auto [highest, lowest] = std::ranges::minmax(surface_, {}, &Point::y);
        if (lowest.y - highest.y < lowest_heap) return;
        const Material& material = materials_[powder_];
        const float repose = friction() + repose_tolerance;
        const float pace = bands_.is_airy(grid_.material(highest)) ? 1 : 1 / drag_of_liquid;
        const float coupling = mobility * static_cast<float>(lowest.y - highest.y) *
                               material.spread.probability() * pace * static_cast<float>(ticks);

        const int count = static_cast<int>(surface_.size());
        TridiagonalSystem fluxes;
        fluxes.reset(count - 1);
        std::ranges::fill(fluxes.couplings, coupling);

        if (is_brink(0)) fluxes.couplings.front() = 0;
        if (is_brink(count - 1)) fluxes.couplings.back() = 0;
        // The opposite gradients of a shaft's two walls nearly cancel in the average. Under the usual cap the
        // shaft would never fill.
        const bool has_shaft = lowest.y - std::max(surface_.front().y, surface_.back().y) > lowest_heap;
        const float steepest = has_shaft ? steepest_in_shaft : steepest_excess;
        for (int side = 0; side + 1 < count; ++side) {
            const int first = std::max(0, side + 1 - half_window);
            const int last = std::min(count - 1, side + half_window);
            const float drop = static_cast<float>(surface_[last].y - surface_[first].y) / (2 * half_window - 1);
            fluxes.values[side] =
                coupling * std::clamp(drop - std::clamp(drop, -repose, repose), -steepest, steepest);
        }
        fluxes.solve();
        const bool can_run = pace == 1 && !is_under_stream(highest);
        for (const int way : {1, -1})
            if (can_run) add_momentum(fluxes.values, way);

        gains_.resize(count);
        const float rounding = random.between(0, 1);
        for (int side = 0; side + 1 < count; ++side) {
            const int flux = floor_to_int(fluxes.values[side] + rounding);
            gains_[side] -= flux;
            gains_[side + 1] += flux;
        }
    }

    bool has_moves() const {
        return std::ranges::any_of(gains_, [](int gain) { return gain != 0; });
    }

    /// Moves grains from the columns that lose to those that gain. The two are paired in order, which moves
    /// each grain the shortest way. Another slope may have moved since the plan was made, so each move checks
    /// both of its ends.
    void shift_grains(Random random) {
        std::size_t giver = 0;
        for (std::size_t taker = 0; taker < gains_.size(); ++taker) {
            const bool pours = gains_[taker] > 0 && is_brink(taker);
            for (; gains_[taker] > 0; --gains_[taker]) {
                while (giver < gains_.size() && gains_[giver] >= 0) ++giver;
                if (giver == gains_.size()) return;
                ++gains_[giver];
                if (pours)
                    pour_grain(surface_[giver], taker, random);
                else
                    move_grain(surface_[giver], surface_[crevice_near(taker)]);
            }
        }
    }

private:
    /// Returns the powder's coefficient of friction, which is the tangent of its angle of repose.
    float friction() const { return 256 / static_cast<float>(materials_[powder_].repose_run); }

    /// Returns whether grains are pouring onto the top of the heap. A stream builds a spire where it lands,
    /// which has too few grains to start an avalanche.
    bool is_under_stream(Point top) const {
        for (Point cell = top; cell.y >= std::max(0, top.y - longest_gap_in_stream); --cell.y)
            if (grid_.material(cell) == powder_ && grid_.fall(cell) >= fall::slowest) return true;
        return false;
    }

    /// Advances the avalanche from column `from` to the adjacent column `to`.
    float advance(Avalanche& avalanche, std::size_t from, std::size_t to, float flux = 0) const {
        return avalanche.advance(surface_[to].y - surface_[from].y, heap_.is_grain(surface_[to] + below), flux);
    }

    /// Adds to `fluxes` the grains that an avalanche carries by its momentum. `way` is 1 for an avalanche that
    /// runs in the order of the columns, and -1 for the reverse.
    void add_momentum(std::span<float> fluxes, int way) const {
        const auto side_at = [&](std::size_t step) { return way > 0 ? step : fluxes.size() - 1 - step; };
        const auto sign = static_cast<float>(way);
        Avalanche avalanche(friction());
        std::vector<float> carried(fluxes.size());
        for (std::size_t step = 0; step < fluxes.size(); ++step) {
            const std::size_t from = side_at(step) + (way > 0 ? 0 : 1);
            carried[step] = advance(avalanche, from, from + way, sign * fluxes[side_at(step)]);
        }
        // The flux is limited to what the columns ahead can take as deposit, or grains would pile up in a spike
        // at the front.
        float beyond = 0;
        for (std::size_t step = fluxes.size(); step-- > 0;) {
            float& flux = fluxes[side_at(step)];
            beyond = std::max({0.0F, sign * flux, std::min(carried[step], beyond + thickest_deposit)});
            flux = sign * (beyond + std::min(0.0F, sign * flux));
        }
    }

    /// Extends the surface over the ground that an avalanche from this slope would cross.
    void extend_runout(int direction) {
        Avalanche avalanche(friction());
        for (std::size_t column = 1; column < surface_.size(); ++column) advance(avalanche, column - 1, column);
        while (avalanche.is_running() && heap_.is_free(surface_.back()) &&
               !heap_.is_free(surface_.back() + below)) {
            const std::optional<Point> next = heap_.step(surface_.back(), direction);
            if (!next) return;
            surface_.push_back(*next);
            advance(avalanche, surface_.size() - 2, surface_.size() - 1);
        }
    }

    /// Extends the surface in `direction`, until it meets a wall, a drop or flat ground.
    void extend(int direction) {
        int lowest = std::ranges::max(surface_, {}, &Point::y).y;
        int flat = 0;
        for (int added = 1;; ++added) {
            const Point last = surface_.back();
            const bool is_ceiling = !heap_.is_free(last) && heap_.is_grain(last + below);
            const std::optional<Point> next = heap_.step(is_ceiling ? last + below : last, direction);
            if (!next) return;
            surface_.push_back(*next);
            if (heap_.is_free(*next + below)) return;
            // Both faces of a tower must give way together, or chance would throw most of it to one side.
            lowest = std::max(lowest, next->y);
            const int rise =
                std::abs(next->y - surface_[surface_.size() - std::min(added + 1, flat_stretch)].y);
            flat = 3 * rise < flat_stretch ? flat + 1 : 0;
            if (added >= flat_stretch && flat > (lowest - next->y) / 2) return;
        }
    }

    /// Returns the deepest narrow slit near `column`, or `column` itself if there is none. The plan averages
    /// the gradient over several columns, and so misses such slits.
    std::size_t crevice_near(std::size_t column) const {
        const std::size_t first = std::max<std::size_t>(column, half_window + 1) - half_window;
        const std::size_t end = std::min(column + half_window, surface_.size() - 1);
        std::size_t deepest = column;
        for (std::size_t other = first; other < end; ++other) {
            const int rim = std::max(surface_[first - 1].y, surface_[end].y);
            if (surface_[other].y > std::max(rim + half_window, surface_[deepest].y)) deepest = other;
        }
        return deepest;
    }

    int outward(std::size_t end) const { return end == 0 ? -direction_ : direction_; }

    /// Returns whether the slope ends at this column in a drop into open air, over which grains pour as
    /// particles. A narrow neck does not count, so grains queue there.
    bool is_brink(std::size_t column) const {
        constexpr int clearance = 8;
        if ((column != 0 && column + 1 != surface_.size()) || !has_space(world_.particles)) return false;
        for (int out = 0; out < clearance; ++out) {
            const Point cell = surface_[column] + Point{out * outward(column), 1};
            if (!heap_.is_free(cell) || bands_.is_liquid(grid_.material(cell))) return false;
        }
        return true;
    }

    void pour_grain(Point& over_giver, std::size_t brink, Random& random) {
        const Point from = over_giver + below;
        if (!heap_.is_grain(from) || from.y > surface_[brink].y) return;
        // The grain starts from a random height on the face, as if the face were crumbling.
        const int face = surface_[brink].y - surface_[brink == 0 ? 1 : brink - 1].y;
        const Point cell = surface_[brink] + above * random.pick(std::max(1, face));
        if (!heap_.is_free(cell)) return;
        const Vec2 velocity{pouring_speed.pick(random) * static_cast<float>(outward(brink)),
                            random.between(0, 1)};
        launch(world_.particles, {grid_.get(from), center_of(cell), velocity});
        grid_.set(from, {});
        ++over_giver.y;
    }

    void move_grain(Point& over_giver, Point& to) {
        while (bands_.is_loose(grid_.material(to)) && !heap_.yields(to)) --to.y;
        const Point from = over_giver + below;
        if (from.y >= to.y || !heap_.is_grain(from) || !heap_.yields(to)) return;

        // Liquid that a dry grain displaces goes to its own surface, and not to where the grain was.
        Point displaced = to;
        if (bands_.is_airy(grid_.material(over_giver)) || !heap_.yields(over_giver))
            while (bands_.is_liquid(grid_.material(displaced))) --displaced.y;
        if (!heap_.yields(displaced)) return;
        Atom grain = grid_.get(from);
        if (heap_.is_free(to + below)) grain.fall = fall::slowest;
        grid_.set(from, grid_.get(displaced));
        grid_.set(displaced, grid_.get(to));
        grid_.set(to, grain);
        ++over_giver.y;
        --to.y;
    }

    PowderAccess& world_;
    Grid& grid_;
    const MaterialTable& materials_;
    const Bands& bands_;
    Heap heap_;
    MaterialId powder_;
    int direction_ = 1;
    std::vector<Point> surface_;
    std::vector<int> gains_;
};

/// The set of cells near the surfaces of slopes that have been handled, so that no slope is handled twice.
class Covered {
public:
    bool contains(Point cell) { return has_bit(column_at(cell), within_chunk(cell).y); }

    void add(const Slope& slope) {
        constexpr int margin = 3;
        for (const auto [x, level] : slope.surface())
            for (int y = level - margin; y <= level + margin; y = (y | last_in_chunk) + 1)
                column_at({x, y}) |= bits_within_chunk(y, level + margin);
    }

private:
    Mask& column_at(Point cell) { return columns_.around(cell)[within_chunk(cell).x]; }

    ChunkMap<MaskSquare> columns_;
};

struct Plan {
    Point start;
    Slope slope;
    Random random;
};

/// Traces and plans the slopes at `slides`. It only reads the world, so it may run on any thread.
std::vector<Plan> plan_slumps(PowderAccess& world, std::span<const Point> slides) {
    std::vector<Plan> plans;
    Covered covered;
    for (const Point slide : slides) {
        const MaterialId powder = std::max(world.grid.material(slide), world.grid.material(slide + below));
        if ((*world.materials)[powder].behavior != Behavior::Powder || covered.contains(slide)) continue;
        const std::optional<Point> start = Heap(world.matter, powder).start_at(slide);
        if (!start || covered.contains(*start)) continue;
        const int ticks =
            world.materials->bands().is_liquid(world.grid.material(*start)) ? ticks_per_wet_step : 1;
        if (world.clock.tick % ticks != 0) continue;
        Random random = world.clock.random().at(slide, Purpose::Slump);
        Slope slope(world, powder);
        slope.survey(*start, random.side());
        slope.plan(ticks, random);
        covered.add(slope);
        if (slope.has_moves()) plans.push_back({*start, std::move(slope), random});
    }
    return plans;
}

}  // namespace

void slump_slopes(PowderAccess& world, Workers& workers, std::vector<Point> slides) {
    // Every job that has a slide on a slope traces that whole slope, so the number of jobs is kept small.
    constexpr std::size_t slides_per_job = 64;
    constexpr std::size_t most_jobs = 16;
    const std::size_t jobs = std::min(most_jobs, 1 + slides.size() / slides_per_job);
    // The slope that moves first has an advantage, so the order is left to right or right to left at random.
    const int side = world.clock.random().at({-1, -1}, Purpose::Slump).side();
    std::ranges::stable_sort(slides, {}, [&](Point slide) { return side * chunk_of(slide).x; });
    std::vector<std::vector<Plan>> plans(jobs);
    workers.for_each(jobs, 2, [&](std::size_t job) {
        const std::size_t first = slides.size() * job / jobs;
        plans[job] =
            plan_slumps(world, std::span(slides).subspan(first, slides.size() * (job + 1) / jobs - first));
    });

    Covered covered;
    for (Plan& plan : plans | std::views::join) {
        if (covered.contains(plan.start)) continue;
        if (jobs > 1) covered.add(plan.slope);
        plan.slope.shift_grains(plan.random);
    }
}

}  // namespace scree
