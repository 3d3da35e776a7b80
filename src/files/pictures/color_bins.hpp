#pragma once

#include "scree/world/materials/material.hpp"

namespace scree {

/// A color's bin is the top six bits of each channel. That is fine enough for the eye, and few enough to index
/// a table.
constexpr std::size_t color_bins = 1 << 18;

constexpr int bin_of(Color color) {
    return (color.red >> 2) << 12 | (color.green >> 2) << 6 | color.blue >> 2;
}

}  // namespace scree
