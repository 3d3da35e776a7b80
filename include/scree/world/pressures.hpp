#pragma once

#include "scree/world/body_finder.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// In kPa above the atmosphere's, for every `stride`-th cell of an area, and 0 in solids. Flowing liquid has
/// what the last tick found for it; still liquid has the weight of what is above.
Raster<float> measure_pressures(const World& world, Rect area, int stride = 1);
float pressure_at(const World& world, Point cell);

/// Of sealed air, and of the liquid straight under it or under the sky. It goes by the world's state alone, so
/// The pressure of sealed air, and of the liquid straight above a cell. Unlike the two above, it follows from
/// the world's state alone, so the engine may use it. It remembers what it has worked out, so that many cells
/// cost little more than one, and the world must not change while it lives.
class StaticPressures {
public:
    explicit StaticPressures(const World& world) : world_(world) {}

    /// In kPa above the atmosphere's. It is 0 in liquid that has a lid over it.
    float at(Point cell);
    /// On the top of a cell of liquid, in the engine's units. None under a lid.
    std::optional<float> over(Point cell);

private:
    float in_air(Point cell);

    const World& world_;
    std::optional<BodyFinder> finder_;                     ///< of chambers
    std::unordered_map<int, std::optional<float>> marks_;  ///< results of `over`, for cells in a few rows
};

}  // namespace scree
