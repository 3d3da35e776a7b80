#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "scree/base/coords.hpp"
#include "scree/base/generic.hpp"

namespace scree {

enum class Dialog : std::uint8_t {
    None,
    Gallery,
    Challenges,
    NewWorld,
    Open,
    Stamps,
    Save,
    SaveStamp,
    Export,
    Import,
    Settings,
    Mods,
    Share,
    Help,
    Menu,
    UnsavedWork
};

/// The page that the touch layout's bottom sheet shows.
enum class BottomSheet : std::uint8_t { Closed, Tools, Materials, Options };

/// One-shot requests from a key or a button to the window or to a panel, which acts on them in the next frame
/// and clears them.
struct Requests {
    bool screenshot = false;
    bool full_screen = false;
    bool paste = false;
    bool redraw = false;               ///< A panel is waiting for time to pass, and needs another frame.
    bool confirm = false;              ///< Enter was pressed, which triggers a dialog's main button.
    bool focus_search = false;         ///< The palette's search field should take the keyboard focus.
    bool focus_text_tool = false;      ///< The text tool's field should take the keyboard focus.
    bool focus_sign = false;           ///< The selected sign's field should take the keyboard focus.
    bool focus_pending = false;        ///< A text field is about to take the focus, so keys must wait for it.
    std::optional<std::string> query;  ///< The text that the palette should search for.
};

/// The state of the user interface that keys and panels share: which dialog and panels are open, and what has
/// been requested of the window.
struct UiState {
    Dialog dialog = Dialog::None;
    /// The file that the open dialog is about: the picture to import, or the file to export.
    std::filesystem::path dialog_file;
    bool show_material_page = false;
    bool show_material_editor = false;
    bool show_challenge_editor = false;
    bool show_room = false;
    Requests requests;

    bool is_touch_layout = false;
    BottomSheet sheet = BottomSheet::Closed;
    bool show_time_bar = false;  ///< Only the touch layout can hide it.
    std::set<int> pad_keys;      ///< The keys that fingers hold down on the screen.
    /// The space that the bars leave for the world, in pixels of an ordinary display.
    Vec2 world_space{1, 1};

    /// Shows a page of the bottom sheet, if the layout has one.
    void open_sheet(BottomSheet page) { sheet = is_touch_layout ? page : BottomSheet::Closed; }

    /// Shows the text tool's field, and gives it the focus.
    void ask_for_words() {
        open_sheet(BottomSheet::Options);
        requests.focus_text_tool = requests.focus_pending = true;
    }

    /// Whether the open dialog lists files of the library.
    bool shows_library() const { return is_one_of(dialog, {Dialog::Open, Dialog::Stamps, Dialog::Mods}); }
};

}  // namespace scree
