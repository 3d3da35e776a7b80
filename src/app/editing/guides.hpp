#pragma once

#include "scree/base/generic.hpp"
#include "scree/game/shape.hpp"

namespace scree {

enum class Mirror : std::uint8_t { None, LeftRight, TopBottom, Both };

/// A reflection in the vertical line through `axis`, in the horizontal one, in both or in neither. The axis is
/// a corner between cells.
struct Reflection {
    Point axis;
    bool flips_x = false;
    bool flips_y = false;

    Point operator()(Point cell) const {
        return {flips_x ? 2 * axis.x - 1 - cell.x : cell.x, flips_y ? 2 * axis.y - 1 - cell.y : cell.y};
    }
    Shape operator()(const Shape& shape) const;
};

/// The aids to exact drawing: snapping, the grid, the mirror and the magnifier.
struct Guides {
    static constexpr std::array grid_spacings{0, 4, 8, 16};

    bool snaps = true;  ///< Whether lines snap to multiples of 45°, and joints to centers and axles.
    int grid = 0;       ///< The grid's spacing in cells, or 0 for none.
    Mirror mirror = Mirror::None;
    std::optional<Point> mirror_axis;  ///< If this is empty, the axes go through the middle of the world.
    bool magnifies = false;
    /// How far the pointer may miss what it aims at, in framebuffer pixels. It is more for a finger.
    float tolerance = 8;

    bool mirrors_x() const { return is_one_of(mirror, {Mirror::LeftRight, Mirror::Both}); }
    bool mirrors_y() const { return is_one_of(mirror, {Mirror::TopBottom, Mirror::Both}); }
    void cycle_grid();
    Point axis_in(Point world_size) const {
        return mirror_axis.value_or(Point{world_size.x / 2, world_size.y / 2});
    }
    /// The places at which a stroke is drawn. The first is the stroke itself.
    std::vector<Reflection> reflections(Point world_size) const;
    /// The crossing of the grid that is nearest to a point, or the point itself if there is no grid.
    Point on_grid(Point point) const;
};

}  // namespace scree
