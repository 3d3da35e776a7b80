#pragma once

#include "app/session/view_options.hpp"
#include "app/storage/library_editor.hpp"
#include "app/storage/opener.hpp"
#include "app/storage/share_codes.hpp"
#include "app/storage/shutdown.hpp"
#include "app/widgets/frames.hpp"

// The small dialogs. The larger ones have headers of their own.
namespace scree {

/// Draws the menu, which has a button for every action.
void draw_menu(Gui& gui, UiState& ui, ActionRunner& actions);
void draw_help(Gui& gui, UiState& ui);
void draw_sharing(Gui& gui, UiState& ui, ShareCodes& share_codes, Opener& opener, Page* page);
void draw_mods(Gui& gui, UiState& ui, const MaterialSources& sources, LibraryEditor& library_editor,
               Notices& notices, Page* page);
void draw_picture_dialog(Gui& gui, UiState& ui, Opener& opener, Game& game);

// The three sections of the Settings dialog, from top to bottom.
void draw_display_settings(Settings& settings, ViewOptions& view, ActionRunner& actions);
void draw_world_settings(Game& game, Settings& settings);
void draw_settings_footer(const std::filesystem::path& data_folder, Hints& hints, ActionRunner& actions);

/// The dialog that asks, before the game quits, what to do with work that cannot be written.
class UnsavedWorkDialog {
public:
    UnsavedWorkDialog(UiState& ui, Shutdown& shutdown, const Storage& storage)
        : ui_(ui), shutdown_(shutdown), storage_(storage) {}

    void draw(Gui& gui);

private:
    UiState& ui_;
    Shutdown& shutdown_;
    const Storage& storage_;

    std::string folder_ = platform::home_folder().string();
};

/// The dialog that asks for the size and the edges of an empty world.
class NewWorldDialog {
public:
    NewWorldDialog(UiState& ui, Opener& opener) : ui_(ui), opener_(opener) {}

    void draw(Gui& gui);

private:
    UiState& ui_;
    Opener& opener_;

    std::optional<Point> size_;  ///< This is empty until the player has chosen one.
    Edges edges_ = Edges::Closed;
    StructureMode structures_ = StructureMode::AsDrawn;
};

}  // namespace scree
