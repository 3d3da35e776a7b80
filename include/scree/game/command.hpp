#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scree/bodies/bodies.hpp"
#include "scree/game/clip.hpp"
#include "scree/game/shape.hpp"

namespace scree {

/// What a draw may replace.
enum class Over : std::uint8_t { Everything, Fluids, OneMaterial };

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
    std::string replaces = "empty";  ///< that one material
    /// The solid atoms become rigid bodies. Any others are drawn as usual.
    std::optional<BodyOptions> body;
};

/// Replaces the material at a cell, as far as it is connected.
struct Fill {
    Point cell;
    std::string material;
};

/// A clip's empty cells leave the world as it is.
struct Paste {
    std::shared_ptr<const Clip> clip;
    Point corner;
};

/// Heats, or with negative degrees cools.
struct Warm {
    Circle area;
    double degrees = 0;
};

/// Throws what is loose, and shoves bodies.
struct Push {
    Circle area;
    Vec2 velocity;  ///< cells a tick
};

struct Reschedule {
    Schedule schedule = Schedule::Checkerboard;
};

/// Flips the switch at a cell, with all of it that is connected.
struct Toggle {
    Point cell;
};

struct Clear {};

inline constexpr float usual_motor_speed = 180 * radians_per_degree / ticks_per_second;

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
using Command = std::variant<Draw, Toggle, Clear, Join, Grab, Pull, LetGo, Steer, Fill, Paste, Warm, Push,
                             Blast, Reschedule, Gust, Weather>;

/// As files have them, in the same order.
inline constexpr auto command_names = std::to_array<std::string_view>(
    {"draw", "toggle", "clear", "join", "grab", "pull", "let_go", "steer", "fill", "paste", "warm", "push",
     "blast", "reschedule", "gust", "weather"});

/// `dice` must differ between the commands of one tick, or they would all pick the same cells.
void apply(const Command& command, World& world, Bodies& bodies, Dice dice);

}  // namespace scree
