#pragma once

#include <string_view>

#include "scree/app/events.hpp"

namespace scree {

/// The translation from physical keys to the keys of shortcuts. GLFW names a key by its place on a US keyboard,
/// but a player looks for the letter on the key cap. On a layout with no Latin letters, the US places are used.
struct KeyboardLayout {
    bool is_latin = true;

    /// Returns the layout that is in use.
    static KeyboardLayout current();

    /// Returns the GLFW code that a physical key stands for. `cap` is what the key types with no modifier, in
    /// UTF-8; it is empty for keys such as Enter.
    int key_for(int place, std::string_view cap) const;

    /// Records the character that a key typed. If that is a digit or a symbol with a shortcut, the event
    /// becomes a plain press of that key, whatever modifiers it took to type it.
    static void note_typed(KeyChanged& event, char32_t character);
};

}  // namespace scree
