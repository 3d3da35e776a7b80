#pragma once

#include <array>
#include <string_view>

#include "scree/world/world.hpp"

namespace scree {

/// What the picture shows: the world in its own colors, or one physical quantity on a color ramp.
enum class ViewMode : std::uint8_t { Normal, Temperature, Velocity, Pressure, Wind, Stress };

/// The color ramp of a view mode: five values and their colors, evenly spaced along the ramp.
struct Legend {
    std::string_view name;
    std::string_view unit;
    std::array<float, 5> values;
    std::array<Color, 5> colors;

    /// Returns a value's position along the ramp, as a level from 1 to 255.
    std::uint8_t level_of(float value) const;
    Color color_at(int level) const;
};

/// The legend of each view mode, in the order of `ViewMode`.
inline constexpr std::array<Legend, 6> legends{{
    {"Normal", "", {}, {}},
    {"Heat",
     "°C",
     {-100, 20, 100, 600, 2000},
     {{{120, 210, 255}, {44, 48, 110}, {175, 55, 125}, {250, 140, 40}, {255, 252, 215}}}},
    {"Velocity",
     "cells a second",
     {0, 30, 100, 250, 600},
     {{{38, 46, 92}, {36, 125, 160}, {70, 195, 130}, {225, 225, 70}, {255, 255, 245}}}},
    {"Pressure",
     "kPa",
     {-50, 0, 10, 100, 1000},
     {{{120, 235, 215}, {30, 36, 66}, {60, 105, 215}, {190, 60, 185}, {255, 215, 120}}}},
    {"Wind",
     "cells a second",
     {0, 20, 60, 180, 720},
     {{{22, 26, 44}, {40, 78, 130}, {60, 165, 185}, {205, 235, 160}, {255, 255, 245}}}},
    {"Stress",
     "kPa of tension",
     {0, 30, 300, 1500, 20000},
     {{{44, 66, 150}, {50, 175, 140}, {240, 220, 70}, {240, 70, 45}, {255, 200, 255}}}},
}};

constexpr const Legend& legend_of(ViewMode mode) {
    return legends[static_cast<std::size_t>(mode)];
}

/// Samples a view mode's quantity at every `stride`-th cell of an area. Returns levels of the mode's legend,
/// with 0 where the quantity does not apply.
Bitmap measure_field(const World& world, ViewMode mode, Rect area, int stride);

}  // namespace scree
