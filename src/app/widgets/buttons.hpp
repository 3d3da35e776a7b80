#pragma once

#include <span>

#include <utility>
#include "app/input/actions.hpp"
#include "app/widgets/text.hpp"

// Buttons. Use these and not ImGui's own, here and in `fields.hpp`: they are large enough for a finger, they
// move on to a new line where they would not fit, and they tell touch input where they are. A label may end
// with "##" and a name that is not shown.
namespace scree {

/// A size of 0 fits the label, and a width of -1 takes the rest of the line.
bool button(const std::string& label, Vec2 size = {});
/// A flat button that is lit while it is `on`.
bool flat_button(const std::string& label, bool on = false, Vec2 size = {});
bool primary_button(const std::string& label);

float icon_button_width();
/// A flat button with an icon, whose name and shortcut are in its tooltip.
bool icon_button(const char* icon, std::string_view name, std::string_view keys = "", bool on = false);
/// A flat button with an icon and a name at its left, for a grid. The name may be a player's text.
bool tile_button(const char* icon, const std::string& name, bool on, float width);
/// A button that draws nothing, so that the caller can. `Gui::last_control` is its record.
bool blank_button(const std::string& name, Vec2 size);

enum class Label : std::uint8_t { Hidden, Shown };
/// A button that runs the action of that name, and is lit while the action is on. The next item goes on the
/// same line.
void action_button(ActionRunner& actions, std::string_view name, Label label = Label::Hidden);

/// Returns whether it was clicked.
bool checkbox(const std::string& label, bool& is_on);
/// A heading that folds what is under it. Returns whether that is on show.
bool folding_header(const char* title, bool starts_open = false);

/// Returns the widths with which buttons fill the rest of the line. If their labels cannot share it, each gets
/// a whole line.
std::vector<float> row_widths(std::span<const char* const> labels, float gap);

/// A row of radio buttons. Returns the index of the one that is chosen now.
std::size_t radio_row(std::size_t chosen, std::span<const char* const> labels, std::string_view name = "",
                      std::string_view keys = "");

/// A row of radio buttons for the values of an enum. Returns whether the choice changed.
template <class Choice>
bool choice_row(Choice& choice, std::initializer_list<const char*> labels, std::string_view name = "",
                std::string_view keys = "") {
    const auto chosen = static_cast<Choice>(radio_row(static_cast<std::size_t>(choice), labels, name, keys));
    return std::exchange(choice, chosen) != chosen;
}

}  // namespace scree
