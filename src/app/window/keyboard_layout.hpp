#pragma once

#include <string_view>

#include "app/window/events.hpp"

namespace scree {

/// GLFW names keys by their place on a US keyboard, but a player looks for what is on the cap, or what it
/// types. Where a layout has no Latin letters, the US places count.
struct KeyboardLayout {
    bool is_latin = true;

    /// Looks at the one that is in use.
    static KeyboardLayout current();

    /// `cap` is what the key types with no modifier, in UTF-8; it is empty for keys such as Enter.
    int key_for(int place, std::string_view cap) const;

    /// Has a key that typed a sign or a digit stand for that, whatever it took to type it.
    static void note_typed(KeyChanged& event, char32_t character);
};

}  // namespace scree
