#pragma once

#include "app/session/game.hpp"
#include "app/storage/storage.hpp"
#include "app/tools/brush.hpp"

namespace scree {

/// The one place that writes all of the player's work: the worlds, the player's own materials and the settings.
class Persistence {
public:
    Persistence(Game& game, Autosaver& autosaver, Storage& storage, Settings& settings, const Brush& brush)
        : game_(game), autosaver_(autosaver), storage_(storage), settings_(settings), brush_(brush) {}

    /// Starts the writes that are due, and reports those that have ended. `seconds` is the time since the last
    /// call. Returns whether there is anything new to show.
    bool update(double seconds);
    /// Saves the world or its recording under a name that the player chose.
    void save(const std::filesystem::path& path, FileKind kind);
    /// Writes the open world to the library if it has changed, and waits for that.
    void keep_open_world();
    /// Writes everything now. Returns why a world or a material could not be written, or an empty string.
    std::string keep_all();
    /// Writes the worlds and materials that could not be kept into another folder. Throws std::runtime_error.
    void rescue_to(const std::filesystem::path& folder);

private:
    void store_settings();

    Game& game_;
    Autosaver& autosaver_;
    Storage& storage_;
    Settings& settings_;
    const Brush& brush_;
    double seconds_since_settings_ = 0;
};

}  // namespace scree
