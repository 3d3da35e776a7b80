#pragma once

#include <optional>
#include <string>

#include "app/input/actions.hpp"
#include "app/session/ui_state.hpp"
#include "app/window/gui.hpp"
#include "scree/files/pictures/picture.hpp"

namespace scree {

/// A picture in an OpenGL texture, which ImGui can draw.
class Image {
public:
    explicit Image(const Picture& picture);
    ~Image();
    Image(const Image&) = delete;
    Image& operator=(const Image&) = delete;

    ImTextureID id() const;
    Point size() const { return size_; }

private:
    unsigned texture_ = 0;
    Point size_;
};

enum class Label : std::uint8_t { Hidden, Shown };

/// A flat button that is lit while it is `on`.
bool flat_button(const std::string& label, bool on = false, Vec2 size = {});
bool primary_button(const char* label);
/// Shows a tooltip with a name and its shortcut while the pointer is over the last item.
void key_tooltip(std::string_view name, std::string_view keys, std::string_view more = "");
/// A button that runs the action of that name, and is lit while the action is on. The next item goes on the
/// same line.
void action_button(ActionRunner& actions, std::string_view name, Label label = Label::Hidden);

/// Gives the keyboard focus to the next text field.
void focus_next_field();
/// A text field of one line. Returns whether the text changed.
bool text_field(const char* id, std::string& words, const char* hint = "");

/// A button that opens a color picker. Returns whether the color changed.
bool color_button(const char* id, Color& color);

/// A row of radio buttons for the values of an enum. Returns whether the choice changed.
template <class Choice>
bool choice_row(Choice& choice, std::initializer_list<const char*> names, std::string_view name = "",
                std::string_view keys = "") {
    const auto count = static_cast<float>(names.size());
    const float width =
        (ImGui::GetContentRegionAvail().x - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count;
    const Choice before = choice;
    for (int index = 0; const char* each : names) {
        if (index > 0) ImGui::SameLine();
        if (flat_button(each, static_cast<int>(before) == index, {width, 0}))
            choice = static_cast<Choice>(index);
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            ImGui::GetColorU32(ImGuiCol_Separator),
                                            ImGui::GetStyle().FrameRounding);
        if (!name.empty()) key_tooltip(name, keys);
        ++index;
    }
    return choice != before;
}

/// A title, with a close button at the far end of its line. Returns whether the button was clicked.
bool title_row(std::string_view title, std::string_view keys_to_close);
/// Opens a dialog in the middle of the window; end it with ImGui::End. A height of 0 fits the contents.
void begin_dialog(Gui& gui, UiState& ui, const char* title, Vec2 size);

/// A thumbnail with text under it, in a grid that wraps. With no image it shows the icon. Returns whether it
/// was clicked.
bool card(const Gui& gui, const Image* image, const char* icon, std::string_view title, std::string_view detail,
          int detail_lines);

/// Draws a menu button in a corner of the last card. Returns whether the pointer is on it.
bool card_menu(const Gui& gui);

/// Draws a line of words, smaller if they would not fit.
void fitted_text(const std::string& words, Vec2 corner, float width, ImU32 color);

/// A thin progress bar. `share` is from 0 to 1.
void meter(const Gui& gui, float share, ImU32 color);

}  // namespace scree
