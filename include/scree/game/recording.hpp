#pragma once

#include <memory>
#include <vector>

#include "scree/game/scene.hpp"
#include "scree/world/image.hpp"

namespace scree {

/// The complete state of a sandbox at one moment.
struct Snapshot {
    WorldImage world;
    std::shared_ptr<const Scene> scene;
    std::size_t next_draw = 0;
    std::uint64_t commands_this_tick = 0;

    std::span<const TimedCommand> draws_ahead() const { return std::span(scene->draws).subspan(next_draw); }
};

/// One step of history: a person's command, or a tick if the pointer is null.
using Step = std::shared_ptr<const Order>;

/// An unbroken run of history: a snapshot, and the steps that were then applied to it. Its checkpoints are
/// hashes along the way, by which a playback detects that it has diverged.
struct Take {
    struct Checkpoint {
        std::uint64_t steps = 0;  ///< The number of steps that come before the checkpoint.
        std::uint64_t hash = 0;
        /// If this is set, `hash` has not been computed yet, and is the hash of this snapshot.
        std::shared_ptr<const Snapshot> unhashed;
    };

    std::shared_ptr<const Snapshot> start;
    std::vector<Step> steps;
    std::vector<Checkpoint> checkpoints;
};

/// A sequence of takes, and the world that they end in. A new take starts wherever a world was opened or reset.
///
/// A save is a recording too. Box2D's state between keyframes cannot be stored, so a save with bodies has one
/// take, from the last keyframe. Replaying that take rebuilds the state.
struct Recording {
    std::vector<Take> takes;
    std::shared_ptr<const Snapshot> end;
};

}  // namespace scree
