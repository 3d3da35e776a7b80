#pragma once

#include <algorithm>
#include <optional>

#include "scree/sim/access.hpp"
#include "sim/tuning.hpp"

namespace scree {

/// Queries that trace the surface of a heap of one powder, and tell it apart from grains that are falling past
/// it.
class Heap {
public:
    Heap(const Matter& matter, MaterialId powder)
        : grid_(matter.grid), bands_(matter.materials->bands()), powder_(powder) {}

    /// Returns the free cell on top of the column from which a grain slid, if there is one.
    std::optional<Point> start_at(Point slide) const {
        if (is_grain(slide + above)) --slide.y;
        if (is_perched(slide) || is_perched(slide + below)) {
            constexpr std::array<Point, 4> aside{{{-1, 0}, {1, 0}, {-2, 0}, {2, 0}}};
            const auto cliff = std::ranges::find_if(
                aside, [&](Point step) { return is_grain(slide + step) && !is_perched(slide + step); });
            if (cliff == aside.end()) return std::nullopt;
            slide = slide + *cliff;
        }
        while (is_grain(slide)) --slide.y;
        return is_free(slide) && is_grain(slide + below) ? std::optional(slide) : std::nullopt;
    }

    bool is_grain(Point cell) const {
        const MaterialId id = grid_.material(cell);
        if (!bands_.sliding.contains(id) || bands_.is_liquid(id)) return false;
        // A packed grain that is creeping down to a neck is still part of the heap.
        const std::int8_t speed = grid_.fall(cell);
        return speed == fall::resting ||
               (speed >= fall::slowest && speed <= tuning::powder::fastest_creep && !is_free(cell));
    }

    /// Returns whether a grain could displace what is in the cell: air, gas or a lighter liquid.
    bool yields(Point cell) const {
        const MaterialId id = grid_.material(cell);
        return grid_.bounds().contains(cell) && (bands_.is_airy(id) || (bands_.is_liquid(id) && id < powder_));
    }

    bool is_free(Point cell) const {
        if (yields(cell)) return true;
        if (!bands_.is_loose(grid_.material(cell)) || grid_.fall(cell) <= fall::resting) return false;
        // Grains that are in the air are passed over, but a packed column on its way to a neck is not.
        return yields(cell + above) || yields(cell + below) || (cell.y > 1 && yields(cell + above * 2));
    }

    /// Returns whether the cell is in a small clump of grains with free space under it. Among the grains that
    /// fall down a cliff, such a clump may be resting on a falling grain.
    bool is_perched(Point cell) const {
        constexpr int tallest_clump = 8;
        int height = 0;
        while (height < tallest_clump && is_grain(cell + below * height)) ++height;
        return height > 0 && height < tallest_clump && is_free(cell + below * height);
    }

    /// Returns whether the cell is in a curtain, the sheet of grains that falls down the face of a cliff. A
    /// curtain has open air on its `outward` side, unlike grains that are descending to a neck.
    bool is_curtain(Point cell, int outward) const {
        if (!bands_.is_loose(grid_.material(cell)) || (grid_.fall(cell) < fall::slowest && !is_perched(cell)))
            return false;
        return std::ranges::all_of(std::array{5, 9, 14, 20},
                                   [&](int distance) { return is_free(cell + Point{outward * distance, 0}); });
    }

    /// Returns the surface cell of the next column in `direction`, or nothing if a wall is in the way. Past a
    /// ledge, it returns the cell that is level with the foot of the heap.
    std::optional<Point> step(Point from, int direction) const {
        Point cell = from + Point{direction, 0};
        const bool is_in_curtain = is_curtain(cell, direction);
        while (!is_in_curtain && is_grain(cell)) --cell.y;
        // A heap that touches the ceiling has no free cell on top, but can still lose grains.
        if (!is_in_curtain && !is_free(cell)) return cell.y < from.y ? std::optional(cell) : std::nullopt;
        // A face with this much open space behind it is no cliff, but a clump that is itself on its way down.
        constexpr int deepest_hollow = 4;
        for (int hollow = 0;
             hollow < deepest_hollow && (is_free(cell + below) || is_curtain(cell + below, direction));
             ++cell.y) {
            const Point behind{from.x, cell.y + 1};
            if (cell.y <= from.y || is_grain(behind) || is_curtain(behind, direction))
                hollow = 0;
            else if (is_free(behind))
                ++hollow;
            else
                break;
        }
        return cell;
    }

private:
    const Grid& grid_;
    const Bands& bands_;
    MaterialId powder_;
};

}  // namespace scree
