#pragma once

#include <span>
#include <vector>

#include "files/pictures/color_bins.hpp"

namespace scree {

/// A color quantizer, which picks a palette by a variant of median cut. It repeatedly splits the cluster of
/// colors that has the largest squared error in one channel, at that channel's mean.
class Quantizer {
public:
    void count(std::span<const Color> pixels);
    std::vector<Color> choose_palette(std::size_t most_colors);
    /// Returns a color's index in the chosen palette. The color must have been passed to `count`.
    std::uint8_t index_of(Color color) const { return indices_[bin_of(color)]; }

private:
    std::vector<std::int64_t> counts_ = std::vector<std::int64_t>(color_bins);
    std::vector<std::uint8_t> indices_ = std::vector<std::uint8_t>(color_bins);
};

}  // namespace scree
