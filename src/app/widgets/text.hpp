#pragma once

#include <string_view>

#include "app/display_text.hpp"
#include "app/window/gui.hpp"

// Text and tooltips. These functions never read their text as a format string, and they truncate it, so they
// are safe for a player's text.
namespace scree {

/// Moves on to a new line if an item of this width would not fit on the rest of the current one.
void wrap_for(float width);
float width_of(std::string_view words);

// Text wraps at the edge of its panel.
void text(std::string_view words);
void dim_text(std::string_view words);
void colored_text(std::string_view words, ImU32 color);
void heading(std::string_view words);

/// Draws a label at the left of a box, and halfway down it. A long label is wrapped or made smaller. Returns
/// false if it had to be cut all the same.
bool draw_label(ImDrawList& canvas, const std::string& words, Vec2 corner, Vec2 size, ImU32 color);
/// Like `draw_label`, as an item of a panel that is as high as a button.
void label_item(const std::string& words, float width, ImU32 color);

/// Opens a tooltip if the pointer rests on the last item, and returns whether it did. End it with
/// ImGui::EndTooltip.
bool begin_tooltip();
void tooltip(std::string_view words);
/// Shows a tooltip with a name and its shortcut. The touch layout leaves the shortcut out.
void key_tooltip(std::string_view name, std::string_view keys, std::string_view more = "");

}  // namespace scree
