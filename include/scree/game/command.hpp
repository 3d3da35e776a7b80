#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scree/bodies/bodies.hpp"
#include "scree/game/shape.hpp"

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
    /// The solid atoms become rigid bodies. Any others are drawn as usual.
    std::optional<BodyOptions> body;
};

/// Flips the switch at a cell, with all of it that is connected.
struct Toggle {
    Point cell;
};

struct Clear {};

inline constexpr float usual_motor_speed = 180 * radians_per_degree / ticks_per_second;

/// Joins the body at `first` to the body, the terrain or the thin air at `second`.
struct Join {
    JointKind kind = JointKind::Pin;
    Point first;
    Point second;
    float speed = 0;  ///< a motor's, in radians a tick
};

struct Grab {
    Point cell;
};

/// Moves the hand, if it holds anything.
struct Pull {
    Point cell;
};

struct LetGo {};

/// Holds down the player's arrow keys, until the next.
struct Steer {
    Point direction;
};

/// Everything that changes a world from outside.
using Command = std::variant<Draw, Toggle, Clear, Join, Grab, Pull, LetGo, Steer>;

/// `dice` must differ between the commands of one tick, or they would all pick the same cells.
void apply(const Command& command, World& world, Bodies& bodies, Dice dice);

}  // namespace scree
