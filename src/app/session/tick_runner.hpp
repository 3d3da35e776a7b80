#pragma once

#include "app/session/wins.hpp"
#include "app/tools/tool_context.hpp"

namespace scree {

/// The driver of the game's time. It runs ticks forward at the chosen speed, or backward while rewind is held,
/// and before each tick it applies the keys and the tool that are held.
class TickRunner {
public:
    TickRunner(Game& game, PlayerControls& controls, ToolContext& tools, Wins& wins)
        : game_(game), controls_(controls), tools_(tools), wins_(wins) {}

    /// Advances by a sixtieth of a second of real time, which is as many ticks as the speed gives. Ticks after
    /// the first are skipped once `is_late` returns true. `handle_input` is called now and then during a slow
    /// tick; without it, ticks run on the calling thread.
    void step_frame(const std::function<bool()>& is_late, const std::function<void()>& handle_input = {});
    /// Pauses the game and runs one tick.
    void step();
    void hold_rewind(bool down);

    bool is_rewinding() const { return steps_rewinding_.has_value(); }
    /// Whether the player is a guest with ticks of the host's still to run, as they may be even in a pause.
    bool is_behind_host() const { return game_.is_guest() && game_.room()->guest()->ticks_behind() > 0; }
    /// Returns how long the ticks of one frame may take, in seconds. A guest cannot slow the world down as a
    /// player alone does, so it gives up frames to stay with the host.
    double seconds_for_ticks() const;
    /// Whether a frame step would change anything but the clock.
    bool is_moving() const;
    /// The events of the ticks that have run since the last frame step began.
    const std::vector<Event>& events() const { return events_; }

private:
    void follow_host(const std::function<bool()>& is_late, const std::function<void()>& handle_input);
    void apply_held_input();
    void tick(const std::function<void()>& handle_input = {});

    Game& game_;
    PlayerControls& controls_;
    ToolContext& tools_;
    Wins& wins_;
    std::vector<Event> events_;
    std::optional<int> steps_rewinding_;  ///< The number of frame steps for which rewind has been held.
    float ticks_due_ = 0;                 ///< The fraction of a tick that slow motion carries to the next step.
};

}  // namespace scree
