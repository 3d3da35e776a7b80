#pragma once

// The search for terrain that has lost its support and should fall.

#include <vector>

#include "scree/bodies/access.hpp"

namespace scree {

/// The pieces of terrain that `BodyState::cuts` have freed, and the footings to check again.
struct CutResult {
    std::vector<std::vector<Point>> free_pieces;
    /// The cells under pieces that stand on grains which have not settled, such as a blast's debris.
    std::vector<Point> doubtful_footings;
};

/// Finds the pieces of terrain that the cuts have left unsupported. A piece is held if it touches the world's
/// edge or something indestructible, stands on a bed of grains, or is too large to search. Where nothing was
/// held to begin with, as with a platform that was painted in mid-air, the largest piece stays.
CutResult evaluate_cuts(const BodyAccess& world);

}  // namespace scree
