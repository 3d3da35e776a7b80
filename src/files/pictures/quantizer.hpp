#pragma once

#include <span>
#include <vector>

#include "files/pictures/color_bins.hpp"

namespace scree {

/// Picks a palette by median cut.
class Quantizer {
public:
    void count(std::span<const Color> pixels);
    std::vector<Color> choose_palette(std::size_t most_colors);
    /// For a color that was counted.
    std::uint8_t index_of(Color color) const { return indices_[bin_of(color)]; }

private:
    std::vector<std::int64_t> counts_ = std::vector<std::int64_t>(color_bins);
    std::vector<std::uint8_t> indices_ = std::vector<std::uint8_t>(color_bins);
};

}  // namespace scree
