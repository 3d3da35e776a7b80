#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include <chrono>
#include "scree/base/coords.hpp"

// The input events that the window queues for the game.
namespace scree {

/// The time on the steady clock, in seconds.
inline double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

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

/// The mouse has left the window.
struct PointerLeft {};

struct FingerChanged {
    enum class Phase : std::uint8_t { Down, Moved, Up, Cancelled };

    int finger = 0;  ///< A number that tells the fingers on the screen apart.
    Phase phase = Phase::Down;
    Vec2 position;
    double time = 0;  ///< When it happened, as `seconds_now` gives it.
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

/// A key as GLFW reported it, which is how ImGui wants it.
struct RawKey {
    int key = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
};

struct KeyChanged {
    int key = 0;  ///< GLFW's code for the key, after translation through the keyboard's layout.
    bool down = false;
    bool repeat = false;
    Modifiers modifiers;
    std::optional<RawKey> raw;  ///< This is empty for text that came from an input method.
    char32_t typed = 0;
};

struct FileDropped {
    std::string path;
};

/// The window was resized or uncovered.
struct Exposed {};

using InputEvent = std::variant<PointerMoved, PointerLeft, FingerChanged, ButtonChanged, WheelTurned,
                                KeyChanged, FileDropped, Exposed>;

}  // namespace scree
