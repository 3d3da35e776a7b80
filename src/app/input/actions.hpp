#pragma once

#include <span>
#include <string_view>

#include "app/session/session.hpp"
#include "app/window/events.hpp"

namespace scree {

/// Something that a key does. The buttons and the help are made from the same table.
struct Action {
    std::string_view name;
    const char* icon = "";
    std::string_view keys;
    int key = 0;
    Modifiers modifiers;
    void (*run)(Session&) = nullptr;
    bool repeats = false;
};

/// One with no name is a second key for the one before it.
std::span<const Action> actions();
const Action& action_named(std::string_view name);

/// While the player `is_typing`, only Esc, Enter and Ctrl+Q count.
void press_key(Session& session, const KeyChanged& event, bool is_typing);

}  // namespace scree
