#pragma once

#include "app/panels/panels.hpp"
#include "app/session/game.hpp"
#include "scree/game/atom_log.hpp"

namespace scree {

/// The panel that lists what one atom has done, and why. A click on an event travels to its tick.
class AtomConsole {
public:
    AtomConsole(Game& game, AtomLog& atom_log) : game_(game), atom_log_(atom_log) {}

    void draw(Gui& gui, FreeArea& space);

private:
    Game& game_;
    AtomLog& atom_log_;

    std::string filter_;
};

}  // namespace scree
