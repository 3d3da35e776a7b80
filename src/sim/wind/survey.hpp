#pragma once

// The wind solver's view of the grid: where air can flow, and which atoms drive it or are carried by it.

#include "scree/sim/access.hpp"

namespace scree::wind {

/// Masks of the cells of one chunk that matter to the wind.
struct Survey {
    /// Cells that air can flow through, including those with flying or falling atoms.
    MaskSquare open;
    MaskSquare gas;
    /// Light gas that is fading, or has an empty cell above it.
    MaskSquare rising;
    /// Heavy gas that is fading, or has an empty cell below it.
    MaskSquare sinking;
    /// Dust that is falling, or has an empty cell above it.
    MaskSquare dust;
    MaskSquare fans;
    // The hot and cold atoms that are in the air or touch it.
    MaskSquare warm;
    /// The hottest atoms, which are also in `warm`.
    MaskSquare scorching;
    MaskSquare cold;
};

void survey(const Matter& matter, Point chunk, Survey& result);

/// Returns the columns of a chunk in which anything blocks the air.
Mask roofed_columns(const Matter& matter, Point chunk);

/// Whether an awake chunk has anything that moves the air, or that the weather's wind could carry.
bool drives_air(const WindAccess& world, const Chunk& chunk);

}  // namespace scree::wind
