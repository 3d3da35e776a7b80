#pragma once

#include "app/panels/panels.hpp"
#include "app/session/console.hpp"

namespace scree {

/// The part of an editor in which a script is written, with its error and the console under it. It fills the
/// rest of its panel.
class ScriptPane {
public:
    /// The width that a panel should have while it shows the pane.
    static constexpr float width = 540;

    /// The script that is being edited.
    struct Subject {
        std::string material;  ///< This is empty for the scene's script.
        Script script;
        std::optional<ScriptError>
            stopped_by;  ///< The error with which it has stopped in the world, if it has.
    };

    ScriptPane(Console& console, Requests& requests) : console_(console), requests_(requests) {}

    /// Returns a script for the caller to apply. One that loads is returned when the typing pauses, and any
    /// other when the field loses the focus, so that it is not lost.
    std::optional<Script> draw(Gui& gui, const Subject& subject);

private:
    void follow(const Subject& subject);
    void note_edit();
    void draw_console();

    Console& console_;
    Requests& requests_;

    std::string material_;
    std::string applied_;  ///< The subject's text when it was last seen.
    std::string code_;
    std::optional<ScriptError> load_error_;
    /// The time of the last edit, for as long as that has been neither checked nor applied.
    std::optional<double> edited_at_;
    bool is_pending_ = false;  ///< Whether `code_` has edits that have not been returned.
};

}  // namespace scree
