#pragma once

#include "app/overlays/throttle.hpp"
#include "app/panels/panels.hpp"
#include "app/session/wins.hpp"
#include "app/storage/opener.hpp"
#include "scree/game/challenge_outlook.hpp"

namespace scree {

/// The bar above the world with the player's progress in a challenge. It takes its space from the world, so it
/// never covers a goal.
class ChallengeBar {
public:
    ChallengeBar(const Game& game, const TickRunner& ticks, Opener& opener, const Wins& wins, UiState& ui)
        : game_(game), opener_(opener), wins_(wins), ui_(ui), throttle_(game, ticks) {}

    /// Draws nothing if there is nothing to win, and no script has anything to say.
    void draw(Gui& gui, FreeArea& space);
    /// The goals, with the counts that the bar shows.
    const std::vector<Goal>& goals() const { return outlook_.goals; }

private:
    void draw_status(float width) const;
    void draw_message() const;
    /// Returns whether the player has asked to start again.
    bool draw_button();

    const Game& game_;
    Opener& opener_;
    const Wins& wins_;
    UiState& ui_;

    Throttle throttle_;
    ChallengeOutlook outlook_;
};

}  // namespace scree
