#pragma once

#include <optional>

#include "scree/game/timeline.hpp"

namespace scree {

/// Plays a recording on a timeline, and checks that it goes as it did.
class Playback {
public:
    /// Opens the recording's first world.
    Playback(Recording recording, Timeline& timeline);

    /// Takes the steps up to the next tick, that tick, and the commands that follow it.
    void advance(Timeline& timeline);
    bool is_over() const { return take_ == recording_.takes.size(); }
    std::int64_t ticks_left() const { return ticks_left_; }
    /// The first tick that was found to differ. Such a playback ends on the recording's own last world.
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

/// What to tell the player of a departure.
std::string departure_message(std::int64_t tick);

}  // namespace scree
