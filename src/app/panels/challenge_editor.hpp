#pragma once

#include "app/panels/panels.hpp"

namespace scree {

/// Turns the open world into a challenge. It takes its space out of the space.
class ChallengeEditor {
public:
    ChallengeEditor(Game& game, Editor& editor, UiState& ui) : game_(game), editor_(editor), ui_(ui) {}

    void draw(Gui& gui, FreeArea& space);

private:
    void edit_goals();
    void edit_budget(Budget& budget);
    void edit_areas_and_signs();
    /// Removes the items whose button is clicked. `edit` draws the rest of an item's line.
    void edit_list(auto& list, auto edit);
    Game& game_;
    Editor& editor_;
    UiState& ui_;

    void note(bool has_changed) { is_dirty_ = is_dirty_ || has_changed; }

    Challenge draft_;
    bool is_dirty_ = false;
};

}  // namespace scree
