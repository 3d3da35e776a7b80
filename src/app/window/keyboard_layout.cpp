#include "app/window/keyboard_layout.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "scree/base/generic.hpp"

namespace scree {
namespace {

bool is_latin_letter(std::string_view cap) {
    return cap.size() == 1 && cap[0] >= 'a' && cap[0] <= 'z';
}

/// Whether a symbol has a shortcut. GLFW's code for each of these is the character itself.
bool is_sign_with_action(int code) {
    return is_one_of(
        code, {GLFW_KEY_LEFT_BRACKET, GLFW_KEY_RIGHT_BRACKET, GLFW_KEY_MINUS, GLFW_KEY_EQUAL, GLFW_KEY_PERIOD});
}

}  // namespace

KeyboardLayout KeyboardLayout::current() {
    for (int place = GLFW_KEY_A; place <= GLFW_KEY_Z; ++place)
        if (const char* cap = glfwGetKeyName(place, 0); cap != nullptr && is_latin_letter(cap)) return {true};
    return {false};
}

int KeyboardLayout::key_for(int place, std::string_view cap) const {
    if (!is_latin || cap.empty()) return place;
    if (is_latin_letter(cap)) return GLFW_KEY_A + cap[0] - 'a';
    // Symbols are matched by the character that is typed. Digits keep their places, although AZERTY has symbols
    // on those keys.
    return (place >= GLFW_KEY_A && place <= GLFW_KEY_Z) || is_sign_with_action(place) ? GLFW_KEY_UNKNOWN
                                                                                      : place;
}

void KeyboardLayout::note_typed(KeyChanged& event, char32_t character) {
    event.typed = character;
    const int code = character == U'+' ? GLFW_KEY_EQUAL : static_cast<int>(character);
    if (!is_sign_with_action(code) && (code < GLFW_KEY_0 || code > GLFW_KEY_9)) return;
    event.key = code;
    event.modifiers = {};
}

}  // namespace scree
