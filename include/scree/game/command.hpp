#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scree/game/shape.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// What a draw may replace.
enum class Over : std::uint8_t { Everything, Fluids };

/// Materials are named rather than numbered, so that a command outlives a change of material table.
struct Patch {
    std::string material;
    Shape shape;
};

/// A brush stroke, or one `[[draw]]` of a scene.
struct Draw {
    std::vector<Patch> patches;
    double fill = 1;
    std::optional<double> temperature;
    Over over = Over::Everything;
};

/// Flips the switch at a cell, with all of it that is connected.
struct Toggle {
    Point cell;
};

struct Clear {};

/// Everything that changes a world from outside.
using Command = std::variant<Draw, Toggle, Clear>;

/// `dice` must differ between the commands of one tick, or they would all pick the same cells.
void apply(const Command& command, World& world, Dice dice);

}  // namespace scree
