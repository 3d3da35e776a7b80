#pragma once

// What a world keeps of its scripts. A material's script is a part of the material, and its atoms hold its
// state.

#include <memory>
#include <optional>

#include "scree/base/coords.hpp"
#include "scree/script/script.hpp"
#include "scree/script/store.hpp"

namespace scree {

/// A material whose script has failed. The script stays stopped until its text changes.
struct StoppedScript {
    std::string material;
    ScriptError error;
};

/// A line that a script has printed.
struct PrintedLine {
    std::string material;  ///< This is empty for the scene's script.
    std::string text;
};

/// A measure of how well a puzzle was solved. Lower is better.
struct Score {
    std::int64_t amount = 0;
    std::string unit;

    friend bool operator==(const Score&, const Score&) = default;
};

/// A scene's script, and all that it has remembered and decided.
struct SceneScript {
    Script code;
    std::optional<std::int64_t> started_at;  ///< The tick at which `start` was called.
    std::optional<ScriptError> error;        ///< If this is set, the script has stopped.
    std::shared_ptr<const Store> store;      ///< This is null while the store is empty.
    std::string message;                     ///< What the script tells the player.
    std::string why_lost;  ///< This is empty unless the script has declared the challenge lost.
    std::optional<Score> score;
    // The signs and the locked areas that the script has added. They go when it starts over.
    std::vector<Point> signs;
    std::vector<Rect> locked;

    /// Whether the script will be called in the next tick.
    bool is_running() const { return !code.empty() && !error && (!started_at || code.defines("tick")); }
};

// These two return why a script cannot run at all, if it cannot.

inline std::optional<ScriptError> material_script_error(const Script& code) {
    if (code.empty() || code.error() || code.defines("update")) return code.error();
    return ScriptError{1, "it has no function update(atom). Add one."};
}

inline std::optional<ScriptError> scene_script_error(const Script& code) {
    if (code.empty() || code.error() || code.defines("start") || code.defines("tick")) return code.error();
    return ScriptError{1, "it has no function start(world) or tick(world). Add one."};
}

}  // namespace scree
