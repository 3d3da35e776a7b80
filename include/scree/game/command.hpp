#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scree/bodies/bodies.hpp"
#include "scree/game/clip.hpp"
#include "scree/game/shape.hpp"
#include "scree/world/translation.hpp"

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
    std::optional<Color> color;  ///< that its atoms are painted
    Over over = Over::Everything;
    std::string replaces = "empty";  ///< that one material
    /// The solid atoms become rigid bodies. Any others are drawn as usual.
    std::optional<BodyOptions> body;
};

/// Replaces the material at a cell, as far as it is connected.
struct Fill {
    Point cell;
    std::string material;
    std::optional<Color> color;
};

/// Paints the atoms that are there, or with no color washes them.
struct Tint {
    Shape shape;
    std::optional<Color> color;
};

/// A clip's empty cells leave the world as it is.
struct Paste {
    std::shared_ptr<const Clip> clip;
    Point corner;
};

/// Removes all that a copy of the area takes, the hidden atoms of bodies included.
struct Cut {
    Rect area;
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

/// Flips the switch at a cell, with all of it that is connected, or presses the button there.
struct Toggle {
    Point cell;
};

/// Empties the world. The sandbox then forgets the scene's draws that are still to come.
struct Clear {};

struct Grab {
    Point cell;
};

/// Moves the hand, if it holds anything.
struct Pull {
    Point cell;
};

struct LetGo {};

// Joints and bodies go by their ids. A command for one that is gone does nothing.

struct Adjust {
    int joint = 0;
    JointSettings settings;
};

/// Gives a joint a wire, or takes it away.
struct Rewire {
    int joint = 0;
    std::optional<Point> wire;
};

/// Has a joint hold on to what is at a cell, in place of what it held.
struct Remount {
    int joint = 0;
    Point cell;
};

struct Unjoin {
    int joint = 0;
};

/// Puts a body somewhere else, at rest, with all that is fastened to it. It does nothing if terrain is there.
struct Arrange {
    int body = 0;
    Vec2 center;
    float angle = 0;
};

struct Freeze {
    int body = 0;
    bool is_frozen = true;
};

struct Remove {
    int body = 0;
};

/// The player picks up the body in front of them, or else throws what they have.
struct Carry {};

/// The player sprays for one tick.
struct Spray {
    std::string material;
};

/// Gives the world another catalogue of materials, which must have every material that the world holds. It is
/// refused if those could then come to be too many.
struct Redefine {
    SharedCatalogue materials;
    Renaming renaming;
};

/// Everything that changes a world from outside.
using Command = std::variant<Draw, Toggle, Clear, Join, Grab, Pull, LetGo, Steering, Fill, Paste, Warm, Push,
                             Blast, Reschedule, Gust, Weather, Adjust, Rewire, Remount, Unjoin, Arrange, Freeze,
                             Remove, Carry, Spray, Challenge, Tint, Cut, Redefine>;

/// As files have them, in the same order.
inline constexpr auto command_names = std::to_array<std::string_view>(
    {"draw",    "toggle", "clear",  "join",       "grab",  "pull",      "let_go", "steer",  "fill",    "paste",
     "warm",    "push",   "blast",  "reschedule", "gust",  "weather",   "adjust", "rewire", "remount", "unjoin",
     "arrange", "freeze", "remove", "carry",      "spray", "challenge", "tint",   "cut",    "redefine"});

/// Those that a world must have numbered before it can apply the command.
std::vector<std::string> materials_named(const Command& command);

/// The cells that it may read or change.
Rect reach_of(const Command& command, Rect bounds);

/// A challenge binds the player, and not its own scene.
enum class Author : std::uint8_t { Scene, Player };

/// `random` must differ between the commands of one tick, or they would all pick the same cells. Returns why
/// a joint or a body that it asks for was not made, or nothing.
std::string apply(const Command& command, Author author, World& world, Bodies& bodies, Random random);

}  // namespace scree
