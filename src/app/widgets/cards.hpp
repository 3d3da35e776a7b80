#pragma once

#include "app/widgets/buttons.hpp"
#include "app/widgets/image.hpp"

namespace scree {

/// A thumbnail with a title and some text, which stands for a scene or a file.
struct Card {
    const Image* image = nullptr;
    const char* icon = "";  ///< This is shown if there is no image.
    std::string title;
    std::string detail;
    bool has_menu = false;
};

enum class CardClick : std::uint8_t { None, Card, Menu };

/// Draws a card in a grid that wraps. Where there is room for only one column, the text goes beside the
/// thumbnail. A right click counts as one on the menu.
CardClick draw_card(const Card& card);

/// A thin progress bar. `share` is from 0 to 1.
void meter(float share, ImU32 color, float width);

}  // namespace scree
