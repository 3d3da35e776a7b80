#pragma once

#include "app/widgets/buttons.hpp"

// The controls that hold a value: text fields, sliders, menus and colors. Each returns whether its value
// changed. Those that stretch take the rest of the line, unless ImGui::SetNextItemWidth says otherwise.
namespace scree {

/// Gives the keyboard focus to the next text field.
void focus_next_field();
/// A text field of one line.
bool text_field(const char* name, std::string& words, const char* hint = "");
bool number_field(const char* name, int& number);

enum class Scale : std::uint8_t { Linear, Logarithmic };
/// A slider that shows its name, and then its value in a format of printf's.
bool slider(const char* name, float& value, std::pair<float, float> range, const char* format,
            Scale scale = Scale::Linear);
bool slider(const char* name, int& value, std::pair<int, int> range, const char* format = "%.0f");
/// A number that is dragged by `step` for each pixel, or typed.
bool dragged_number(const char* name, double& value, double step, std::pair<double, double> range,
                    const std::string& format);

/// Draws a closed menu that shows some words, and returns whether it is open. End an open one with
/// ImGui::EndCombo.
bool begin_menu(const char* name, const std::string& shown);
/// Like ImGui::BeginPopup, for a popup that stays within the screen. A width of 0 fits the contents.
bool begin_popup(const char* name, float width = 0);
/// A line of a menu or a popup. Returns whether it was clicked.
bool menu_item(const std::string& words, bool is_chosen = false);

/// A menu of the values of an enum.
template <class Choice>
bool choice_menu(const char* name, Choice& choice, std::span<const char* const> labels) {
    if (!begin_menu(name, labels[static_cast<std::size_t>(choice)])) return false;
    const Choice before = choice;
    for (std::size_t index = 0; index < labels.size(); ++index)
        if (menu_item(labels[index], static_cast<Choice>(index) == before)) choice = static_cast<Choice>(index);
    ImGui::EndCombo();
    return choice != before;
}

/// A button that opens a color picker.
bool color_button(Color& color);

}  // namespace scree
