#pragma once

#include <imgui.h>

#include "app/session/tick_runner.hpp"

namespace scree {

/// Says when a cache of something that is worked out from the world should be refreshed: at once after a change
/// to a still world, and a few times a second while the world moves.
class Throttle {
public:
    Throttle(const Game& game, const TickRunner& ticks) : game_(game), ticks_(ticks) {}

    /// The caller must refresh its cache if this returns true.
    bool is_due() {
        constexpr double seconds_between_updates = 0.25;
        if (game_.is_busy()) return false;
        const Timeline& timeline = game_.timeline();
        const bool is_same_world = generation_ == timeline.generation();
        const bool is_recent = ImGui::GetTime() < updated_at_ + seconds_between_updates;
        if (is_same_world && (revision_ == timeline.revision() || (ticks_.is_moving() && is_recent)))
            return false;
        generation_ = timeline.generation();
        revision_ = timeline.revision();
        updated_at_ = ImGui::GetTime();
        return true;
    }

private:
    const Game& game_;
    const TickRunner& ticks_;

    std::optional<int> generation_;
    std::uint64_t revision_ = 0;
    double updated_at_ = 0;
};

}  // namespace scree
