#pragma once

#include "scree/game/timeline.hpp"

namespace scree {

/// How far a timeline can be rewound, advanced, undone and redone from where it is.
struct HistoryRange {
    std::int64_t first_tick = 0;
    std::int64_t last_tick = 0;
    bool can_undo = false;
    bool can_redo = false;

    static HistoryRange of(const Timeline& timeline) {
        return {timeline.first_tick(), timeline.last_tick(), timeline.can_undo(), timeline.can_redo()};
    }
};

/// A partial copy of the world, which the panels draw while a tick runs on another thread. It is taken before
/// each tick, so it has to be small. Its only bodies are those that are joined, held, selected or the player,
/// and its only cells are those that joints are wired to.
struct ViewSnapshot {
    ViewSnapshot(const Timeline& timeline, int selected_body);

    World world;
    HistoryRange history_range;
};

}  // namespace scree
