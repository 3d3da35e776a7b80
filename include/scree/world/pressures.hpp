#pragma once

#include "scree/world/world.hpp"

namespace scree {

/// In kPa above the atmosphere's, for every `stride`-th cell of an area, and 0 in solids. Flowing liquid has
/// what the last tick found for it; still liquid has the weight of what is above.
Raster<float> measure_pressures(const World& world, Rect area, int stride = 1);
float pressure_at(const World& world, Point cell);

/// Of sealed air, and of the liquid straight under it or under the sky. It goes by the world's state alone, so
/// the engine may act on it.
float static_pressure_at(const World& world, Point cell);

}  // namespace scree
