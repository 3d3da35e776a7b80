#pragma once

// A scene says how a world starts: its size and settings, and the commands that fill it.

#include <filesystem>
#include <string>
#include <vector>

#include "scree/game/command.hpp"
#include "scree/world/backdrop.hpp"

namespace scree {

/// One of a scene's draws, with the tick at which it is applied.
struct TimedCommand {
    std::int64_t tick = 0;
    Command command;
    int line = 0;  ///< The command's line in the scene's file, for messages. Saves do not keep it.
};

inline std::vector<std::string> materials_named(std::span<const TimedCommand> draws) {
    std::vector<std::string> names;
    for (const TimedCommand& timed : draws) append(names, materials_named(timed.command));
    return names;
}

/// The settings that a world starts with, and the commands that are applied as it runs.
struct Scene {
    std::string title;
    std::string description;
    Point size{640, 360};
    std::uint64_t seed = 1;
    Edges edges = Edges::Closed;
    std::vector<TimedCommand> draws;
    Schedule schedule = Schedule::Checkerboard;
    std::vector<std::filesystem::path> sources;  ///< The picture files that were read for the scene.
    Weather weather;
    StructureMode structures = StructureMode::AsDrawn;
    Challenge challenge;
    std::optional<Backdrop> backdrop;  ///< The backdrop that the scene looks best under.
    /// For an import from another game, a message about what did not carry over.
    std::string caveat;
    /// The scene's own materials, if it brings any, as a scene file or another game's save may.
    SharedCatalogue materials;
    /// A share code of a world with scripts keeps the clock, since a script may have noted a tick.
    std::int64_t first_tick = 0;
};

}  // namespace scree
