#pragma once

// What a world keeps for each of the people who play in it. Outside a room there is only person 0.

#include <memory>
#include <string>

#include "scree/world/player.hpp"

namespace scree {

/// What one action did to the terrain, and the joints that it made. In a room it is what an undo works from.
/// The bodies that it made have its number in their `author`.
struct ActionRecord {
    /// A change of one cell. The materials are indices into `materials`, in which 0 stands for no terrain.
    struct Edit {
        std::int16_t x = 0;
        std::int16_t y = 0;
        std::uint8_t before = 0;
        std::uint8_t after = 0;
        std::optional<Color> paint;  ///< The paint that the cell had before.

        Point cell() const { return {x, y}; }
    };

    int number = 0;
    std::vector<std::string> materials{"empty"};
    std::vector<Edit> edits;  ///< sorted by row, and then by column
    std::vector<int> joints;
    /// Whether the action also did something that no undo takes back, such as pouring water.
    bool has_lasting_part = false;
};

struct Person {
    static constexpr std::size_t most_actions = 32;
    /// The edits that a person's records hold together. The oldest records go first.
    static constexpr std::size_t most_edits = 50'000;

    Steering steering;
    std::optional<Grip> grip;
    std::optional<Vitals> vitals;
    /// The latest actions in a room, the newest last. Keyframes share the records.
    std::vector<std::shared_ptr<const ActionRecord>> actions;
    int last_action = 0;
};

}  // namespace scree
