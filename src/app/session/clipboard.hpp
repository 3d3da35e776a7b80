#pragma once

#include "app/session/game.hpp"

namespace scree {

/// What is selected, and what was last copied.
struct Clipboard {
    Rect selection;
    std::shared_ptr<const Clip> clip;
    bool is_fresh = false;  ///< the system's clipboard has yet to give way to it
    std::string last_code;  ///< that was on the system's clipboard

    /// Each returns why it could not, or nothing.
    std::string copy(Game& game);
    std::string cut(Game& game);

    void turn();
    void mirror();
    Rect area_at(Point middle) const;
    /// The world gains any of the clip's materials that it lacks.
    std::string paste(Game& game, Point middle) const;
};

}  // namespace scree
