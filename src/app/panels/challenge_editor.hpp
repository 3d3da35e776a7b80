#pragma once

#include "app/panels/panels.hpp"

namespace scree {

/// Turns the open world into a challenge. It takes its space out of the space.
class ChallengeEditor {
public:
    void draw(Gui& gui, Session& session, FreeArea& space);

private:
    void edit_goals(Session& session);
    void edit_budget(Session& session, Budget& budget);
    void edit_areas_and_signs(Session& session);
    /// Removes the items whose button is clicked. `edit` draws the rest of an item's line.
    void edit_list(auto& list, auto edit);
    void note(bool has_changed) { is_dirty_ = is_dirty_ || has_changed; }

    Challenge draft_;
    bool is_dirty_ = false;
};

}  // namespace scree
