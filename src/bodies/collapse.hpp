#pragma once

#include <vector>

#include "scree/world/world.hpp"

namespace scree {

/// The pieces of terrain that `World::cuts` have cut free.
///
/// A piece is held if it touches the world's edge or something indestructible, stands on a bed of grains, or
/// is too large to search. Where nothing was held to begin with, as with a platform that was painted in
/// mid-air, the largest piece stays.
std::vector<std::vector<Point>> find_cut_free(const World& world);

}  // namespace scree
