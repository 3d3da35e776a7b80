#pragma once

// Finds the rooms and caves of a world, which are drawn with a back wall.
//
// A room may have doors and windows, so a flood fill from the sky would find none. The method is a
// morphological closing: a square is moved down from the sky wherever it fits, and all that it touches is
// outdoors. What is left and has a roof is a room, unless too much of its outline is open. That is done with a
// small square, which stops at doors, and then with a large one, which stops at the mouths of caves.

#include "render/rooms/terrain_masks.hpp"

namespace scree {

struct Room {
    /// The bits of a row from `first` up to the column `end`.
    struct Run {
        Point first;
        int end = 0;
    };

    std::vector<Run> runs;
    /// The back wall is made of the material that most of the room's own walls are, in their mean color.
    Pattern pattern = Pattern::Smooth;
    Color color;
};

std::vector<Room> find_rooms(const World& world, const TerrainMasks& terrain);

}  // namespace scree
