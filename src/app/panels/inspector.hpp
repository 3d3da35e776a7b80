#pragma once

#include "app/panels/panels.hpp"

namespace scree {

/// The card over the world with the settings of the selected joint, body or sign.
class Inspector {
public:
    Inspector(Game& game, Editor& editor, Requests& requests)
        : game_(game), editor_(editor), requests_(requests) {}

    /// Returns whether the card is on show.
    /// On a narrow screen, the card opens in the half that `pointer` is not in, so that it does not hide what
    /// was tapped.
    bool draw(Gui& gui, const FreeArea& space, Vec2 pointer);

private:
    void inspect_sign(std::size_t index);

    Game& game_;
    Editor& editor_;
    Requests& requests_;
    bool is_shown_ = false;
    bool is_at_top_ = false;
};

}  // namespace scree
