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
    {"B", "Draw a body", GLFW_KEY_B, plain, once, [](Session& s) { s.toolbox.toggle(Tool::Body); }},
    {"G", "Grab", GLFW_KEY_G, plain, once, [](Session& s) { s.toolbox.toggle(Tool::Grab); }},
    {"J", "Pin, motor, rope", GLFW_KEY_J, plain, once, [](Session& s) { s.toolbox.next_joint(); }},
    {"K", "Drop the player", GLFW_KEY_K, plain, once, [](Session& s) { s.toolbox.toggle(Tool::Player); }},
    {"L", "Free look", GLFW_KEY_L, plain, once, [](Session& s) { s.toggle_free_look(); }},
    {"Home", "Fit the world in view", GLFW_KEY_HOME, plain, once, [](Session& s) { s.camera.fit(); }},
    {"Tab", "Show or hide the palette", GLFW_KEY_TAB, plain, once, [](Session& s) { toggle(s.show_palette); }},
    {"D", "Chunks and timings", GLFW_KEY_D, plain, once, [](Session& s) { toggle(s.show_debug); }},
    {"F2", "Grounding and colliders", GLFW_KEY_F2, plain, once, [](Session& s) { toggle(s.show_grounding); }},
    {"F1", "This help", GLFW_KEY_F1, plain, once, [](Session& s) { toggle(s.show_help); }},
    {"Esc", "Cancel", GLFW_KEY_ESCAPE, plain, once, [](Session& s) { s.cancel(); }},
    {"Ctrl+Q", "Quit", GLFW_KEY_Q, control, once, [](Session& s) { s.quitting = true; }},
});

}  // namespace

std::span<const Hotkey> hotkeys() {
    return bindings;
}

void press_key(Session& session, const KeyChanged& event) {
    constexpr std::array arrow_keys{GLFW_KEY_UP, GLFW_KEY_LEFT, GLFW_KEY_RIGHT, GLFW_KEY_DOWN};
    for (std::size_t arrow = 0; arrow < arrow_keys.size(); ++arrow)
        if (event.key == arrow_keys[arrow]) session.hold_arrow(arrow, event.down);
    if (!event.down) return;
    for (const Hotkey& hotkey : bindings)
        if (hotkey.key == event.key && hotkey.modifiers == event.modifiers && (hotkey.repeats || !event.repeat))
            hotkey.action(session);
}

}  // namespace scree
