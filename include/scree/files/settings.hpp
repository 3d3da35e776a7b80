#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "scree/world/backdrop.hpp"
#include "scree/world/scripts.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// Which arrangement of the panels the window uses. `Automatic` goes by the screen.
enum class LayoutChoice : std::uint8_t { Automatic, Mouse, Touch };
inline constexpr std::array<std::string_view, 3> layout_names{"automatic", "mouse", "touch"};

/// The quality that the window draws at. `Automatic` goes by how long frames take.
enum class QualityChoice : std::uint8_t { Automatic, Plain, Fair, Full };
inline constexpr std::array<std::string_view, 4> quality_choice_names{"automatic", "plain", "fair", "full"};

/// The player's preferences, which the window remembers from one start to the next.
struct Settings {
    static constexpr std::size_t most_favorites = 9;
    static constexpr int largest_radius = 64;

    QualityChoice quality = QualityChoice::Automatic;
    bool flashes = true;  ///< Whether blasts flash and shake the view.
    Backdrop backdrop = Backdrop::Dusk;
    int volume = 70;  ///< percent
    bool muted = false;
    bool show_palette = true;
    LayoutChoice layout = LayoutChoice::Automatic;
    Schedule schedule = Schedule::Checkerboard;
    int brush_radius = 5;
    std::vector<std::string> favorites{"sand", "water", "fire", "wood", "stone", "oil", "lava", "tnt", "seed"};
    std::vector<std::string> recent;  ///< The materials that were used last, the latest first.
    std::vector<std::string> used_hints;
    std::string name;                          ///< The name that others see in a room.
    std::vector<std::string> won;              ///< The titles of the challenges that were won.
    std::map<std::string, Score> best_scores;  ///< by the challenge's title

    void note_score(const std::string& title, const Score& score) {
        Score& best = best_scores.try_emplace(title, score).first->second;
        if (score.amount < best.amount) best = score;
    }

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// Parses a settings file. Throws InputError; `file` is the name used in the message.
Settings parse_settings(std::string_view bytes, const std::string& file);
std::string write_settings(const Settings& settings);

/// Merges the settings of two windows that have each changed them since `before`. Where both changed the same
/// setting, ours wins.
Settings merged(const Settings& before, const Settings& ours, Settings theirs);

/// The folders that hold the player's settings and files.
struct Folders {
    std::filesystem::path config;
    std::filesystem::path data;

    static Folders of_player();
};

}  // namespace scree
