#pragma once

#include "app/session/ui_state.hpp"
#include "app/widgets/fields.hpp"

// The frames that controls go in: dialogs, and the panels at the side of the world.
namespace scree {

/// The rectangle of the window that the panels along its edges have left free, in ImGui's units. `first` is its
/// top left corner, and `last` its bottom right.
struct FreeArea {
    Vec2 first;
    Vec2 last;

    Vec2 size() const { return last - first; }
    /// Whether it has no room for a panel beside the world.
    bool is_narrow() const { return size().x < Gui::current().scaled(600); }
};

/// A title, with a close button at the far end of its line. Returns whether the button was clicked.
bool title_row(std::string_view title, std::string_view keys_to_close);

/// Opens a dialog in the middle of the window. A height of 0 fits the contents; any other fills a phone's
/// screen.
void begin_dialog(Gui& gui, UiState& ui, const char* title, Vec2 size);
/// Opens a panel at the right of the world, or under it on a narrow screen, and shrinks `space` by that.
/// Returns whether its close button was clicked.
bool begin_side_panel(Gui& gui, const char* name, std::string_view title, std::string_view keys_to_close,
                      float width, FreeArea& space);
/// Ends a dialog or a side panel.
void end_panel();

/// The last part of a dialog or a side panel, which scrolls for as long as this object lives. In the touch
/// layout all that is under the title scrolls together, because the controls above the list would leave it only
/// a slit.
class ScrollingList {
public:
    explicit ScrollingList(const char* name) {
        if (is_own_window_) ImGui::BeginChild(name);
    }
    ~ScrollingList() {
        if (is_own_window_) ImGui::EndChild();
    }
    ScrollingList(const ScrollingList&) = delete;
    ScrollingList& operator=(const ScrollingList&) = delete;

private:
    bool is_own_window_ = !Gui::current().is_touch_layout();
};

}  // namespace scree
