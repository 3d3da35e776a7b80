#pragma once

#include "scree/game/timeline.hpp"

namespace scree {

/// How far a timeline can go from where it is.
struct HistoryRange {
    std::int64_t first_tick = 0;
    std::int64_t last_tick = 0;
    bool can_undo = false;
    bool can_redo = false;

    static HistoryRange of(const Timeline& timeline) {
        return {timeline.first_tick(), timeline.last_tick(), timeline.can_undo(), timeline.can_redo()};
    }
};

/// What the panels show while the world is busy. It is taken before each tick, and so has little of the world:
/// of the bodies those that are joined, held, selected or the player, and of the cells those of joints' wires.
struct ViewSnapshot {
    ViewSnapshot(const Timeline& timeline, int selected_body);

    World world;
    HistoryRange history_range;
};

}  // namespace scree
