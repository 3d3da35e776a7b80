#pragma once

#include <span>
#include <string_view>

#include "scree/app/events.hpp"

namespace scree {

class Session;

/// A command that a key triggers. The toolbar's buttons and the help are made from the same table of actions.
struct Action {
    std::string_view name;
    const char* icon = "";
    std::string_view keys;  ///< The shortcut, as it is shown to the player.
    int key = 0;            ///< GLFW's code for the key.
    Modifiers modifiers;
    void (*run)(Session&) = nullptr;
    bool repeats = false;  ///< The action runs again and again while its key is held.
    /// Whether the action's button is lit, or its checkbox ticked. It is null for an action that shows no
    /// state.
    bool (*is_on)(const Session&) = nullptr;
};

/// All the actions. One with no name is a second shortcut for the one before it.
std::span<const Action> actions();
const Action& action_named(std::string_view name);

/// The handle by which a panel runs an action, without access to the session behind it.
class ActionRunner {
public:
    explicit ActionRunner(Session& session) : session_(session) {}

    void run(const Action& action) { action.run(session_); }
    bool is_on(const Action& action) const { return action.is_on != nullptr && action.is_on(session_); }

private:
    Session& session_;
};

/// Handles a key that went down or up. While the player `is_typing` or a dialog is open, only Esc, Enter,
/// Ctrl+Q and the function keys count, and Ctrl+Z in the library's dialogs.
void press_key(Session& session, const KeyChanged& event, bool is_typing);

}  // namespace scree
