#pragma once

#include <algorithm>

#include "scree/world/body.hpp"

namespace scree {

/// A fixed-timestep clock, which keeps ticks at 60 a second whatever the frame rate. Times are in seconds, from
/// any origin.
class Pacer {
public:
    static constexpr double tick_length = 1.0 / ticks_per_second;

    /// Runs the ticks that are due. `now` reads the clock. Once the ticks have taken a tick's length of real
    /// time it drops the backlog, so that on a slow machine the game slows down and input stays responsive.
    template <class Clock, class Tick>
    void catch_up(Clock now, Tick tick) {
        const double start = now();
        next_tick_ = std::max(next_tick_, start - longest_backlog);
        while (next_tick_ <= start) {
            tick();
            next_tick_ += tick_length;
            if (now() - start > tick_length) next_tick_ = std::max(next_tick_, start + tick_length);
        }
    }

    /// Call this while the game is paused, so that no ticks fall due.
    void hold(double now) { next_tick_ = now + tick_length; }
    double until_next_tick(double now) const { return next_tick_ - now; }

private:
    /// The most time that is caught up on. It is longer than an idle window sleeps, and shorter than a player
    /// would notice as a jump after a stall.
    static constexpr double longest_backlog = 0.3;

    double next_tick_ = 0;
};

}  // namespace scree
