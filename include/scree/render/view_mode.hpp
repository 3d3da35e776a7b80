#pragma once

#include <array>
#include <string_view>

#include "scree/world/world.hpp"

namespace scree {

enum class ViewMode : std::uint8_t { Normal, Temperature, Velocity, Pressure, Wind };

/// What a view mode's ramp stands for: five values, evenly spaced along it.
struct Legend {
    std::string_view name;
    std::string_view unit;
    std::array<float, 5> values;
    std::array<Color, 5> colors;

    /// From 1 to 255.
    std::uint8_t level_of(float value) const;
    Color color_at(int level) const;
};

/// In the order of the enumeration.
inline constexpr std::array<Legend, 5> legends{{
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
}};

constexpr const Legend& legend_of(ViewMode mode) {
    return legends[static_cast<std::size_t>(mode)];
}

/// A level of the legend for every `stride`-th cell of an area, and 0 where it does not apply.
Bitmap measure_field(const World& world, ViewMode mode, Rect area, int stride);

}  // namespace scree
