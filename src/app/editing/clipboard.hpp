#pragma once

#include "app/session/game.hpp"

namespace scree {

/// The game's own clipboard: the selected area of the world, and the clip that was last copied.
class Clipboard {
public:
    Rect selection;
    /// Set when the clip is newer than the text on the system's clipboard. The window then clears that text, so
    /// that Ctrl+V pastes the clip.
    bool supersedes_system_clipboard = false;

    /// The clip, or null if nothing has been copied.
    const std::shared_ptr<const Clip>& clip() const { return clip_; }
    /// Replaces the clip, for example with one from a stamp or a share code.
    void set_clip(Clip clip, const Game& game);
    /// These two return why the selection could not be copied, or an empty string.
    std::string copy(Game& game);
    std::string cut(Game& game);

    void rotate();
    void mirror();
    /// The cells that the clip would cover if it were centered on `middle`.
    Rect area_at(Point middle) const;
    /// Pastes the clip, centered on `middle`. The world gains the clip's materials, which override the built-in
    /// ones. Returns a notice about materials that conflicted, or an empty string. Throws InputError if the
    /// world has no room for the materials.
    std::string paste(Game& game, Point middle) const;

private:
    std::shared_ptr<const Clip> clip_;
    /// The player's materials when the clip was copied. Pasting compares with these, so that it does not undo
    /// an edit that the player has made since.
    SharedCatalogue player_materials_at_copy_;
};

}  // namespace scree
