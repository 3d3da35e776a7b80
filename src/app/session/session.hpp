#pragma once

#include "app/editing/catalogue_editor.hpp"
#include "app/input/pointer.hpp"
#include "app/session/tick_runner.hpp"
#include "app/session/view_options.hpp"
#include "app/storage/library_editor.hpp"
#include "app/storage/opener.hpp"
#include "app/storage/share_codes.hpp"
#include "app/storage/shutdown.hpp"

namespace scree {

/// The whole game as the player has it, apart from any window. It owns the parts and connects them to each
/// other. Only the main loop, `Interface` and the table of key actions take a `Session`; all else takes the
/// parts that it uses.
class Session {
public:
    Session(const Launch& launch, const Folders& folders, Workers& workers, Outputs& outputs);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    // A part may hold references only to those that are declared before it.
    Page* const page;  ///< The web page in a browser, and null elsewhere.
    Notices notices;
    Storage storage;
    Settings settings;
    Autosaver autosaver;
    Game game;

    UiState ui;
    Camera camera;
    ViewOptions view{settings};
    Hints hints;
    Wins wins{settings, storage};
    AtomLog atom_log;

    Editor editor{game, settings, hints, notices};
    CatalogueEditor catalogue_editor{game, editor, settings, storage, notices};
    PlayerControls controls{game, editor, notices};
    ToolContext tool_context{game, editor, camera, atom_log, controls, hints, notices, ui};
    TickRunner ticks{game, controls, tool_context, wins};
    Pointer pointer{tool_context, camera, ui, ticks};

    Opener opener{game, autosaver, settings, editor, ui, notices, [this] { show_opened_world(); }};
    LibraryEditor library_editor{autosaver, notices};
    ShareCodes share_codes{game, editor.clipboard, notices, page};
    GifRecorder gif{storage, notices};
    Persistence persistence{game, autosaver, storage, settings, editor.brush};
    Shutdown shutdown{game, persistence, storage, gif, ui};

    const World& world() const { return game.world(); }

    /// Gives each part its turn at what it does by the clock. Call it a few times a second, with the time since
    /// the last call. Returns whether there is anything new to show.
    bool run_periodic_tasks(double seconds);
    /// Sends to the room and receives from it, if there is one. Returns whether there is anything new to show.
    bool update_room(double now);
    /// Does what Ctrl+V does. A share code in the system clipboard's text takes priority over the last copy.
    void paste(const std::string& text);
    /// Shows the whole world. On a phone that could leave most of the screen empty, so there the world fills
    /// the screen, unless it has goals that must be seen.
    void frame_world();

private:
    void show_opened_world();
};

}  // namespace scree
