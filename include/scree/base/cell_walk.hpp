#pragma once

#include <cmath>
#include <limits>

#include "scree/base/coords.hpp"

namespace scree {

/// A grid traversal, in the manner of Amanatides and Woo, which visits every cell that a line segment enters.
/// Each step crosses a side of a cell and never a corner, so that nothing slips through a diagonal wall.
class CellWalk {
public:
    CellWalk(Vec2 start, Vec2 path)
        : cell_(cell_at(start)),
          end_(start + path),
          last_(cell_at(end_)),
          across_(start.x - static_cast<float>(cell_.x), path.x),
          down_(start.y - static_cast<float>(cell_.y), path.y) {}

    Point cell() const { return cell_; }
    Vec2 end() const { return end_; }

    /// Moves to the next cell. Returns false, and stays, if the path ends in the current cell.
    bool step() {
        if (cell_ == last_) return false;
        if (cell_.y == last_.y || (cell_.x != last_.x && across_.next < down_.next))
            cell_.x += across_.cross();
        else
            cell_.y += down_.cross();
        return true;
    }

private:
    /// The crossings of the path with the grid lines of one axis. `next` is where the next crossing is, and
    /// `interval` is the distance between crossings, both as fractions of the path's length.
    struct Axis {
        int direction;
        float interval;
        float next;

        Axis(float within_cell, float distance)
            : direction(distance < 0 ? -1 : 1),
              interval(1 / std::max(std::abs(distance), 1e-9F)),
              next((distance < 0 ? within_cell : 1 - within_cell) * interval) {}

        int cross() {
            next += interval;
            return direction;
        }
    };

    Point cell_;
    Vec2 end_;
    Point last_;
    Axis across_;
    Axis down_;
};

}  // namespace scree
