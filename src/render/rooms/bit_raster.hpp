#pragma once

#include "scree/base/bits.hpp"
#include "scree/base/flood_fill.hpp"
#include "scree/base/raster.hpp"

namespace scree {

/// A binary image with 64 cells in each word, for morphology on whole views. Cells outside it read as clear.
class BitRaster {
public:
    BitRaster() = default;
    /// The width is rounded up to whole words.
    explicit BitRaster(Point size) : words_({(size.x + 63) / 64, size.y}) {}

    Rect bounds() const { return {0, 0, words_.size().x * 64, words_.size().y}; }
    bool has(Point cell) const { return cell.x >= 0 && has_bit(words_.at({cell.x / 64, cell.y}), cell.x % 64); }
    /// Returns the word that holds a cell.
    Mask& word_at(Point cell) { return words_[{cell.x / 64, cell.y}]; }

    /// Sets or clears the cells of a row from `first` up to the column `end`.
    void fill(Point first, int end, bool value);
    /// Counts the set cells of a row from `first` up to the column `end`.
    int count(Point first, int end) const;
    /// Returns the first column from `cell` on whose cell is `value`, or `end` if there is none before that.
    int find(Point cell, int end, bool value) const;
    /// Clears the connected region around `start`, and calls `visit(first, end)` for each of its runs.
    void take_region(Point start, auto visit) {
        scanline_fill(
            start, bounds(), [&](Point cell, int end, bool value) { return find(cell, end, value); },
            [&](Point first, int end) {
                fill(first, end, false);
                visit(first, end);
            });
    }

    /// Returns the image with every cell set that is within `radius` of a set one, along each axis.
    BitRaster dilated(Point radius) const;
    /// Returns the image with every cell set that is a set one or lies under one.
    BitRaster smeared_down() const;
    /// Returns the cells that parallel rays reach, which come from the upper left and fall by one cell in two.
    /// The set cells stop them.
    BitRaster sunlit() const;

    BitRaster operator~() const;
    BitRaster operator|(const BitRaster& other) const;
    BitRaster operator&(const BitRaster& other) const;
    bool operator==(const BitRaster& other) const {
        return std::ranges::equal(words_.values(), other.words_.values());
    }

private:
    Raster<Mask> words_;
};

}  // namespace scree
