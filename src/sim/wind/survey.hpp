#pragma once

#include "scree/sim/access.hpp"

namespace scree::wind {

/// What the wind sees of one chunk.
struct Survey {
    MaskSquare open;  ///< air, and what flies or falls through it
    MaskSquare gas;
    MaskSquare rising;   ///< light gas that is fading, or has space above it
    MaskSquare sinking;  ///< heavy gas, likewise
    MaskSquare dust;     ///< that is in the air, or has air on it
    MaskSquare fans;
    // Atoms that are in the air, or touch it.
    MaskSquare warm;
    MaskSquare scorching;  ///< some of the warm
    MaskSquare cold;
};

void survey(const Matter& matter, Point chunk, Survey& result);

/// The columns of a chunk that have anything but air in them.
Mask roofed_columns(const Matter& matter, Point chunk);

/// Whether an awake chunk has anything that moves the air, or that the weather's wind could carry.
bool drives_air(const WindAccess& world, const Chunk& chunk);

}  // namespace scree::wind
