#pragma once

#include <vector>

#include "scree/bodies/access.hpp"

namespace scree {

/// What `BodyState::cuts` have led to.
struct Aftermath {
    std::vector<std::vector<Point>> free_pieces;
    /// Under pieces that stand on grains which have not settled, such as a blast's debris.
    std::vector<Point> doubtful_footings;
};

/// A piece is held if it touches the world's edge or something indestructible, stands on a bed of grains, or
/// is too large to search. Where nothing was held to begin with, as with a platform that was painted in
/// mid-air, the largest piece stays.
Aftermath find_aftermath(const BodyAccess& world);

}  // namespace scree
