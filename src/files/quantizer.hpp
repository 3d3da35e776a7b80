#pragma once

#include <span>
#include <vector>

#include "scree/world/material.hpp"

namespace scree {

/// Picks a palette by median cut.
class Quantizer {
public:
    void count(std::span<const Color> pixels);
    std::vector<Color> choose_palette(std::size_t most_colors);
    /// For a color that was counted.
    std::uint8_t index_of(Color color) const { return indices_[bin_of(color)]; }

private:
    static constexpr std::size_t bins = 1 << 18;
    static int bin_of(Color color) {
        return (color.red >> 2) << 12 | (color.green >> 2) << 6 | color.blue >> 2;
    }

    std::vector<std::int64_t> counts_ = std::vector<std::int64_t>(bins);
    std::vector<std::uint8_t> indices_ = std::vector<std::uint8_t>(bins);
};

}  // namespace scree
