#pragma once

#include "app/session/game.hpp"

namespace scree {

/// What is selected, and what was last copied.
class Clipboard {
public:
    Rect selection;
    bool supersedes_system_clipboard = false;  ///< the system's clipboard has yet to give way to it

    /// Null if nothing has been copied.
    const std::shared_ptr<const Clip>& clip() const { return clip_; }
    /// Takes a stamp or a code as the copy.
    void set_clip(Clip clip, const Game& game);
    /// Each returns why it could not, or nothing.
    std::string copy(Game& game);
    std::string cut(Game& game);

    void rotate();
    void mirror();
    Rect area_at(Point middle) const;
    /// The world gains the clip's materials, and they win over the program's. Returns what to tell the player
    /// of that, or nothing. Throws InputError if the world has no room for them.
    std::string paste(Game& game, Point middle) const;

private:
    std::shared_ptr<const Clip> clip_;
    /// The player's materials when the clip was taken. An edit that they have made since is not undone by
    /// pasting.
    SharedCatalogue player_materials_at_copy_;
};

}  // namespace scree
