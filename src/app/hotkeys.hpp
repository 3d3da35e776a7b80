#pragma once

#include <span>
#include <string_view>

#include "app/events.hpp"
#include "app/session.hpp"

namespace scree {

/// The help panel is written from the same table that the keys run from.
struct Hotkey {
    std::string_view label;
    std::string_view does;
    int key = 0;
    Modifiers modifiers;
    bool repeats = false;
    void (*action)(Session&) = nullptr;
};

std::span<const Hotkey> hotkeys();

void press_key(Session& session, const KeyChanged& event);

}  // namespace scree
