#pragma once

#include <span>
#include <vector>

#include "scree/base/coords.hpp"

namespace scree {

/// The point from which a held brush pours. It follows the pointer's path at an even pace in each tick.
///
/// The pointer's moves arrive once a frame, and a slow frame has several ticks. Pouring at the pointer itself
/// would drop a clump at each frame's place. So each batch of moves is spread over as many ticks as passed
/// since the batch before.
class Nozzle {
public:
    /// Puts the nozzle at the end of a path.
    void skip_to_end(std::span<const Point> path);
    /// Moves for one tick. Returns the cells at which the nozzle started, turned and ended, so at least two.
    std::vector<Point> advance(std::span<const Point> path);
    /// Moves over all the rest of the path, and returns the same.
    std::vector<Point> finish(std::span<const Point> path);

private:
    std::vector<Point> move(std::span<const Point> path, int ticks);

    Vec2 place_;
    std::size_t next_ = 0;   ///< The index of the first point of the path that is still ahead.
    std::size_t known_ = 0;  ///< The length that the path had in the last tick.
    int ticks_since_batch_ = 0;
    int ticks_left_ = 0;  ///< The ticks in which the end of the path is to be reached.
};

}  // namespace scree
