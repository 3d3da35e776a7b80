#pragma once

#include <string>

#include "scree/base/coords.hpp"

// What the interface needs to know of the screen, and what it tells of the things that it has put there. Boxes
// are in framebuffer pixels.
namespace scree {

struct Screen {
    Point size;
    float pixel_ratio = 1;    ///< The number of framebuffer pixels in a unit of the window's own coordinates.
    float content_scale = 1;  ///< The number of framebuffer pixels in a pixel of an ordinary display.
    bool is_touched = false;  ///< Whether the player points with a finger.
};

/// A button, a field or the like, as it was last drawn. Touch input goes by these, and so do the tests of the
/// layout.
struct Control {
    std::string label;
    Rect box;
    Rect panel;               ///< The part of the control's panel that is on show.
    bool can_scroll = false;  ///< Whether that panel, or one around it, scrolls up and down.
    bool is_cut = false;      ///< Whether the label was too long to be drawn whole.
    bool is_caption = false;  ///< Whether it is only words, and takes no clicks.
    bool is_dragged = false;  ///< Whether it is worked by dragging, as a slider is.
    bool is_held = false;     ///< Whether it acts from the moment that it is touched.
    int key = 0;              ///< The key that it holds down, if it is on the pad.
    unsigned window = 0;      ///< The id of its ImGui window.
};

/// The text field that has the keyboard's focus.
struct TextEntry {
    unsigned id = 0;
    Rect box;
    std::string text;
    bool is_number = false;
    float line_height = 0;  ///< This is 0 unless it is a field of many lines, for code.
};

}  // namespace scree
