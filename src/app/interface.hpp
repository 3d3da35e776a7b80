#pragma once

#include "app/dialogs/dialogs.hpp"
#include "app/dialogs/gallery.hpp"
#include "app/dialogs/library_dialog.hpp"
#include "app/dialogs/save_dialog.hpp"
#include "app/overlays/circuit_overlay.hpp"
#include "app/overlays/cursor.hpp"
#include "app/overlays/overlays.hpp"
#include "app/panels/atom_console.hpp"
#include "app/panels/challenge_bar.hpp"
#include "app/panels/challenge_editor.hpp"
#include "app/panels/inspector.hpp"
#include "app/panels/materials/material_editor.hpp"
#include "app/panels/materials/material_page.hpp"
#include "app/panels/palette.hpp"
#include "app/panels/room_panel.hpp"
#include "app/panels/status_line.hpp"
#include "app/panels/time_bar.hpp"
#include "app/panels/touch_bars.hpp"
#include "app/session/session.hpp"

namespace scree {

/// The root of the user interface. It owns the panels, overlays and dialogs, gives each the parts of the
/// session that it uses, and lays them out in each frame. It holds textures, so it must not outlive the OpenGL
/// context.
class Interface {
public:
    explicit Interface(Session& session) : session_(session) {}

    /// Draws one frame of the interface, and gives the camera the space that the panels leave. Returns whether
    /// anything on screen is still moving.
    bool lay_out(Gui& gui, int chunks_uploaded);

private:
    enum class SidePanel : std::uint8_t {
        MaterialEditor,
        MaterialPage,
        ChallengeEditor,
        AtomConsole,
        NetworkRoom
    };

    void adapt_to(const Gui& gui);
    void draw_bars(Gui& gui, FreeArea& space, const std::string& status);
    void draw_side_panels(Gui& gui, FreeArea& space);
    /// Draws the overlays that belong to places in the world.
    void draw_over_world(Gui& gui, const FreeArea& space, std::optional<Point> hovered, int chunks_uploaded);
    // These two return whether what they drew is still moving.
    /// Draws what floats at the edges of the world.
    bool draw_cards(Gui& gui, FreeArea space, const std::string& status);
    bool draw_dialog(Gui& gui);
    void draw_settings_dialog(Gui& gui);

    Session& session_;
    ActionRunner actions_{session_};

    StatusLine status_line_{session_.game,      session_.editor, session_.storage,
                            session_.autosaver, session_.gif,    session_.view};
    TimeBar time_bar_{session_.game, session_.ticks, session_.hints, actions_};
    Palette palette_{session_.game, session_.editor, session_.ui, actions_};
    TouchBars touch_bars_{session_.game, session_.editor, session_.ui, actions_, time_bar_, palette_};
    ChallengeBar challenge_bar_{session_.game, session_.ticks, session_.opener, session_.wins, session_.ui};
    MaterialEditor material_editor_{session_.game, session_.editor.brush, session_.catalogue_editor,
                                    session_.game.console, session_.ui};
    MaterialPage material_page_{session_.game, session_.editor, session_.ui, session_.settings};
    ChallengeEditor challenge_editor_{session_.game, session_.editor, session_.ui};
    AtomConsole console_{session_.game, session_.atom_log};
    RoomPanel room_panel_{session_.game, session_.opener, session_.settings, session_.ui, session_.notices};
    std::vector<SidePanel> side_panels_;  ///< The open ones, the newest first.

    Inspector inspector_{session_.game, session_.editor, session_.ui.requests};
    CircuitOverlay circuits_{session_.game, session_.ticks, session_.camera};
    Cursor cursor_{session_.game, session_.editor, session_.camera, session_.atom_log};
    HintOverlay hints_{session_.hints};
    Minimap minimap_{session_.game, session_.ticks, session_.camera};
    DebugOverlay debug_{session_.game, session_.camera, session_.view};

    Gallery gallery_{Shelf::Gallery, session_.ui, session_.opener, session_.game, session_.wins};
    Gallery challenges_{Shelf::Challenges, session_.ui, session_.opener, session_.game, session_.wins};
    LibraryDialog library_{session_.ui, session_.library_editor, session_.opener, session_.storage,
                           session_.page};
    SaveDialog save_{session_.ui, session_.persistence, session_.storage, session_.autosaver,
                     session_.editor.clipboard};
    UnsavedWorkDialog unsaved_work_{session_.ui, session_.shutdown, session_.storage};
    NewWorldDialog new_world_{session_.ui, session_.opener};
    Dialog last_dialog_ = Dialog::None;
};

}  // namespace scree
