#pragma once

#include "app/dialogs/dialogs.hpp"
#include "app/dialogs/gallery.hpp"
#include "app/dialogs/library_dialog.hpp"
#include "app/dialogs/save_dialog.hpp"
#include "app/overlays/overlays.hpp"
#include "app/panels/challenge_editor.hpp"
#include "app/panels/materials/material_editor.hpp"
#include "app/panels/materials/material_page.hpp"
#include "app/panels/palette.hpp"

namespace scree {

/// All the panels, and where each goes.
class Interface {
public:
    /// Also frames the camera in the space that is left. Returns whether anything on screen is still moving.
    bool lay_out(Gui& gui, Session& session, int chunks_uploaded);

private:
    bool draw_dialog(Gui& gui, Session& session);

    TimeBar time_bar_;
    Palette palette_;
    MaterialEditor editor_;
    MaterialPage page_;
    ChallengeEditor challenge_editor_;
    AtomConsole console_;
    Cursor cursor_;
    HintOverlay hints_;
    Minimap minimap_;
    DebugOverlay debug_;
    Gallery gallery_{Shelf::Gallery};
    Gallery challenges_{Shelf::Challenges};
    LibraryDialog library_;
    SaveDialog save_;
    UnsavedWorkDialog unsaved_work_;
    NewWorldDialog new_world_;
    Dialog last_dialog_ = Dialog::None;
};

}  // namespace scree
