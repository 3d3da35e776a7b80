#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scree/world/backdrop.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// What the window remembers from one start to the next.
struct Settings {
    static constexpr std::size_t most_favorites = 9;
    static constexpr int largest_radius = 64;

    bool effects = true;
    bool flashes = true;  ///< and shake
    Backdrop backdrop = Backdrop::Dusk;
    int volume = 70;  ///< percent
    bool muted = false;
    bool show_palette = true;
    Schedule schedule = Schedule::Checkerboard;
    int brush_radius = 5;
    std::vector<std::string> favorites{"sand", "water", "fire", "wood", "stone", "oil", "lava", "tnt", "seed"};
    std::vector<std::string> recent;  ///< materials, the latest first
    std::vector<std::string> used_hints;
    std::vector<std::string> won;  ///< the titles of challenges

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// Throws InputError. `file` is the name that errors give.
Settings parse_settings(std::string_view bytes, const std::string& file);
std::string write_settings(const Settings& settings);

/// For two windows that have each changed the settings. Where both changed one, ours wins.
Settings merged(const Settings& before, const Settings& ours, Settings theirs);

/// Where the player's files go.
struct Folders {
    std::filesystem::path config;
    std::filesystem::path data;

    static Folders of_player();
};

}  // namespace scree
