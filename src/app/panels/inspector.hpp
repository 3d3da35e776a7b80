#pragma once

#include "app/panels/panels.hpp"

namespace scree {

/// The card over the world with the settings of the selected joint, body or sign.
class Inspector {
public:
    Inspector(Game& game, Editor& editor, Requests& requests)
        : game_(game), editor_(editor), requests_(requests) {}

    /// Returns whether the card is on show.
    bool draw(Gui& gui, const FreeArea& space);

private:
    void inspect_sign(std::size_t index);

    Game& game_;
    Editor& editor_;
    Requests& requests_;
};

}  // namespace scree
