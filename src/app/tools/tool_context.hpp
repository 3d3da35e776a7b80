#pragma once

#include "app/editing/editor.hpp"
#include "app/input/player_controls.hpp"
#include "app/session/ui_state.hpp"
#include "app/tools/tool_shapes.hpp"
#include "scree/game/atom_log.hpp"

namespace scree {

/// The parts of the game that a tool may use.
struct ToolContext {
    Game& game;
    Editor& editor;
    const Camera& camera;
    AtomLog& atom_log;
    PlayerControls& controls;
    Hints& hints;
    Notices& notices;
    UiState& ui;

    ShapeContext for_shapes() const { return {editor.brush, game, camera, editor.guides}; }
};

}  // namespace scree
