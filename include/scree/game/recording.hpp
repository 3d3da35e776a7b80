#pragma once

#include <memory>
#include <vector>

#include "scree/game/scene.hpp"
#include "scree/world/image.hpp"

namespace scree {

/// All of a sandbox at one moment.
struct Snapshot {
    WorldImage world;
    std::shared_ptr<const Scene> scene;
    std::size_t next_scripted = 0;
    std::uint64_t commands_this_tick = 0;

    std::span<const TimedCommand> script_ahead() const {
        return std::span(scene->script).subspan(next_scripted);
    }
};

/// A command, or if null a tick.
using Step = std::shared_ptr<const Command>;

/// A world and what was then done to it, with no break.
struct Take {
    struct Checkpoint {
        std::uint64_t steps = 0;  ///< how many have been done by then
        std::uint64_t hash = 0;
        std::shared_ptr<const Snapshot> unhashed;  ///< if any, the hash has yet to be worked out from this
    };

    std::shared_ptr<const Snapshot> start;
    std::vector<Step> steps;
    std::vector<Checkpoint> checkpoints;
};

/// A new take starts wherever a world was opened or reset.
///
/// A save is a recording too. Box2D's state between keyframes cannot be stored, so where there are bodies a
/// save has one take, from the last keyframe, and that state is worked out again.
struct Recording {
    std::vector<Take> takes;
    std::shared_ptr<const Snapshot> end;
};

}  // namespace scree
