#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "scree/base/coords.hpp"

namespace scree {

struct Modifiers {
    bool shift = false;
    bool control = false;
    bool alt = false;

    friend bool operator==(Modifiers, Modifiers) = default;
};

enum class Button : std::uint8_t { Left, Right, Middle };

// Positions are in framebuffer pixels.

struct PointerMoved {
    Vec2 position;
};

struct ButtonChanged {
    Button button = Button::Left;
    bool down = false;
    Modifiers modifiers;
};

struct WheelTurned {
    float notches = 0;
    Modifiers modifiers;
};

struct KeyChanged {
    int key = 0;  ///< a GLFW code; for a letter, that of the letter which the keyboard's layout gives
    bool down = false;
    bool repeat = false;
    Modifiers modifiers;
};

struct FileDropped {
    std::string path;
};

/// The window was resized or uncovered.
struct Exposed {};

using InputEvent = std::variant<PointerMoved, ButtonChanged, WheelTurned, KeyChanged, FileDropped, Exposed>;

}  // namespace scree
