#pragma once

#include "app/panels/panels.hpp"
#include "app/panels/script_pane.hpp"

namespace scree {

/// The panel that turns the open world into a challenge, with goals, a budget, locked areas and a script.
class ChallengeEditor {
public:
    ChallengeEditor(Game& game, Editor& editor, UiState& ui)
        : game_(game), editor_(editor), ui_(ui), script_pane_(game.console, ui.requests) {}

    void draw(Gui& gui, FreeArea& space);

private:
    void edit_rules();
    void edit_script(Gui& gui);
    void edit_goals();
    void edit_budget(Budget& budget);
    void edit_locked_areas();
    /// Draws a list with a remove button on each line. `edit` draws the rest of an item's line.
    void edit_list(auto& list, auto edit);
    Game& game_;
    Editor& editor_;
    UiState& ui_;

    void note(bool has_changed) { is_dirty_ = is_dirty_ || has_changed; }

    ScriptPane script_pane_;
    bool shows_script_ = false;
    Challenge draft_;
    bool is_dirty_ = false;
};

}  // namespace scree
