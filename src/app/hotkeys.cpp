#include "app/hotkeys.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace scree {
namespace {

constexpr Modifiers plain{};
constexpr Modifiers shift{.shift = true};
constexpr Modifiers control{.control = true};
constexpr bool once = false;
constexpr bool repeats = true;

void toggle(bool& flag) {
    flag = !flag;
}

// A key without a label is a second way to do what the one before it does.
constexpr auto bindings = std::to_array<Hotkey>({
    {"P or Space", "Pause", GLFW_KEY_P, plain, once, [](Session& s) { toggle(s.paused); }},
    {"", "", GLFW_KEY_SPACE, plain, once, [](Session& s) { toggle(s.paused); }},
    {".", "One tick", GLFW_KEY_PERIOD, plain, repeats, [](Session& s) { s.step(); }},
    {"R", "Reset the scene", GLFW_KEY_R, plain, once, [](Session& s) { s.reset(); }},
    {"C", "Clear the world", GLFW_KEY_C, plain, once, [](Session& s) { s.clear(); }},
    {"O", "Next material", GLFW_KEY_O, plain, repeats,
     [](Session& s) { s.brush.cycle_material(s.materials(), 1); }},
    {"Shift+O", "Previous material", GLFW_KEY_O, shift, repeats,
     [](Session& s) { s.brush.cycle_material(s.materials(), -1); }},
    {"[", "Smaller brush", GLFW_KEY_LEFT_BRACKET, plain, repeats, [](Session& s) { s.brush.resize(-1); }},
    {"]", "Larger brush", GLFW_KEY_RIGHT_BRACKET, plain, repeats, [](Session& s) { s.brush.resize(1); }},
    {"Home", "Fit the world in view", GLFW_KEY_HOME, plain, once, [](Session& s) { s.camera.fit(); }},
    {"Tab", "Show or hide the palette", GLFW_KEY_TAB, plain, once, [](Session& s) { toggle(s.show_palette); }},
    {"D", "Chunks and timings", GLFW_KEY_D, plain, once, [](Session& s) { toggle(s.show_debug); }},
    {"F1", "This help", GLFW_KEY_F1, plain, once, [](Session& s) { toggle(s.show_help); }},
    {"Esc", "Cancel", GLFW_KEY_ESCAPE, plain, once,
     [](Session& s) {
         s.show_help = false;
         s.notice = {};
         s.brush.release();
     }},
    {"Ctrl+Q", "Quit", GLFW_KEY_Q, control, once, [](Session& s) { s.quitting = true; }},
});

}  // namespace

std::span<const Hotkey> hotkeys() {
    return bindings;
}

void press_key(Session& session, const KeyChanged& event) {
    if (!event.down) return;
    for (const Hotkey& hotkey : bindings)
        if (hotkey.key == event.key && hotkey.modifiers == event.modifiers && (hotkey.repeats || !event.repeat))
            hotkey.action(session);
}

}  // namespace scree
