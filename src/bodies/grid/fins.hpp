#pragma once

#include "bodies/grid/surface.hpp"

namespace scree {

/// Finds the fins of a shape: at each end of its axis, the area by which it is wider than its median width.
///
/// A real rocket has a second pair of fins, at right angles to the picture, and that pair keeps it straight
/// within the picture's plane. An outline cannot show them, so they are taken to be like the pair that is
/// drawn. The results are relative to `center`, which is the center of mass.
std::vector<BodySurface::Fin> find_fins(const Bitmap& shape, Vec2 center);

}  // namespace scree
