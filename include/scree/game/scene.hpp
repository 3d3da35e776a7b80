#pragma once

// A scene says how a world starts: its size and settings, and the commands that fill it.

#include <filesystem>
#include <string>
#include <vector>

#include "scree/game/command.hpp"
#include "scree/world/backdrop.hpp"

namespace scree {

struct TimedCommand {
    std::int64_t tick = 0;
    Command command;
    int line = 0;  ///< in the scene's file, for messages; no save keeps it
};

inline std::vector<std::string> materials_named(std::span<const TimedCommand> script) {
    std::vector<std::string> names;
    for (const TimedCommand& timed : script) append(names, materials_named(timed.command));
    return names;
}

/// How a world starts, and what is done to it as it runs.
struct Scene {
    std::string title;
    std::string description;
    Point size{640, 360};
    std::uint64_t seed = 1;
    Edges edges = Edges::Closed;
    std::vector<TimedCommand> script;
    Schedule schedule = Schedule::Checkerboard;
    std::vector<std::filesystem::path> sources;  ///< the pictures that were read for it
    Weather weather;
    Challenge challenge;
    std::optional<Backdrop> backdrop;  ///< that it is best seen under
    std::string caveat;                ///< what did not carry over from another game
    SharedCatalogue materials;         ///< if it brings its own, as another game's save does
};

}  // namespace scree
