#pragma once

#include "scree/world/body_finder.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// Reads the pressure of liquid and of sealed air, as the last solve left it. Sensors, bursting, the view and
/// the exports all go through this. It caches what it works out, so the liquid and the
/// chambers must not change while it lives.
class Pressures {
public:
    Pressures(const Matter& matter, const Air& air, const LiquidState& liquid)
        : matter_(matter), air_(air), liquid_(liquid) {}

    /// Returns the gauge pressure (above atmospheric) at a cell, in the engine's units.
    float at(Point cell);

private:
    float in_air(Point cell);
    float under_column(Point cell);

    const Matter& matter_;
    const Air& air_;
    const LiquidState& liquid_;
    std::optional<BodyFinder> finder_;  ///< A spatial hash of the chambers.
    /// The results of `under_column`, for cells in every 16th row.
    std::unordered_map<int, float> cached_pressures_;
};

/// Samples the gauge pressure, in kPa, at every `stride`-th cell of an area. The result includes the wind's
/// pressure, and is 0 in solids.
Raster<float> measure_pressures(const World& world, Rect area, int stride = 1);
float pressure_at(const World& world, Point cell);

}  // namespace scree
