#pragma once

#include <optional>

#include "scree/game/timeline.hpp"

namespace scree {

/// A player of recordings. It replays one on a timeline, and checks the world against the recorded hashes.
class Playback {
public:
    /// Opens the recording's first world.
    Playback(Recording recording, Timeline& timeline);

    /// Runs one tick, and then the recorded commands that follow it.
    void advance(Timeline& timeline);
    bool is_over() const { return take_ == recording_.takes.size(); }
    std::int64_t ticks_left() const { return ticks_left_; }
    /// Returns the first tick at which the world was found to differ from the recording, if any. A playback
    /// that has diverged ends by opening the recording's own last world.
    std::optional<std::int64_t> departure() const { return departure_; }

private:
    void take_commands(Timeline& timeline);
    void check(const Sandbox& sandbox, std::uint64_t hash);

    Recording recording_;
    std::size_t take_ = 0;
    std::size_t steps_ = 0;
    std::size_t checkpoint_ = 0;
    std::int64_t ticks_left_ = 0;
    std::optional<std::int64_t> departure_;
};

/// Returns the message that tells the player that a playback had diverged by `tick`.
std::string departure_message(std::int64_t tick);

}  // namespace scree
