#pragma once

// A command is a change to a world from outside, such as a brush stroke. Each kind of command is a struct.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scree/bodies/bodies.hpp"
#include "scree/game/clip.hpp"
#include "scree/game/shape.hpp"
#include "scree/world/materials/translation.hpp"

namespace scree {

/// Which atoms a draw may replace.
enum class Over : std::uint8_t { Everything, Fluids, OneMaterial, AllButCircuitry };

/// A shape to be filled with one material. The material is named rather than numbered, so that a command stays
/// valid when the material table changes.
struct Patch {
    std::string material;
    Shape shape;
};

/// A brush stroke, or one `[[draw]]` of a scene.
struct Draw {
    std::vector<Patch> patches;
    double fill = 1;
    std::optional<double> temperature;
    std::optional<Color> color;  ///< The color that the new atoms are painted, if any.
    Over over = Over::Everything;
    std::string replaces = "empty";  ///< The only material that is replaced, if `over` is `OneMaterial`.
    /// If this is set, the solid atoms become rigid bodies. Any others are drawn as usual.
    std::optional<BodyOptions> body;
};

/// A flood fill, which replaces the connected region of one material that contains `cell`.
struct Fill {
    Point cell;
    std::string material;
    std::optional<Color> color;
};

/// Paints the atoms within a shape, or removes their paint if there is no color.
struct Tint {
    Shape shape;
    std::optional<Color> color;
};

/// Pastes a clip with its top left corner at `corner`. The clip's empty cells leave the world as it is.
struct Paste {
    std::shared_ptr<const Clip> clip;
    Point corner;
};

/// Removes everything that a copy of the area would take, including the hidden atoms of bodies.
struct Cut {
    Rect area;
};

/// Changes the material or the temperature of every atom in an area. Empty cells stay empty, and bodies stay
/// bodies if the new material is a solid.
struct Convert {
    Rect area;
    std::optional<std::string> material;
    std::optional<double> temperature;
};

/// Replaces the world's signs, and leaves the rest of its challenge as it is.
struct SetSigns {
    std::vector<Sign> signs;
};

/// Heats the atoms in a circle, or cools them if `degrees` is negative.
struct Warm {
    Circle area;
    double degrees = 0;
};

/// Throws the loose atoms in a circle, and shoves the bodies there.
struct Push {
    Circle area;
    Vec2 velocity;  ///< in cells per tick
};

struct Reschedule {
    Schedule schedule = Schedule::Checkerboard;
};

/// Flips the switch at a cell, along with all switch atoms connected to it, or presses the button there.
struct Toggle {
    Point cell;
};

/// Empties the world, and removes its script. The sandbox then forgets the scene's draws that are still to
/// come.
struct Clear {};

struct Grab {
    Point cell;
};

/// Moves the hand to a cell, if a `Grab` has given it something to hold.
struct Pull {
    Point cell;
};

struct LetGo {};

// The commands below name joints and bodies by their ids. They do nothing if the joint or the body is gone.

/// Changes a joint's settings.
struct Adjust {
    int joint = 0;
    JointSettings settings;
};

/// Connects a joint to the conductor at the cell `wire`, or disconnects it if there is no such cell.
struct Rewire {
    int joint = 0;
    std::optional<Point> wire;
};

/// Attaches a joint to whatever is at `cell`, in place of what it was mounted on.
struct Remount {
    int joint = 0;
    Point cell;
};

struct Unjoin {
    int joint = 0;
};

/// Moves a body, and all that is fastened to it, to a new pose at rest. It does nothing if terrain is there.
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

/// Makes the player pick up the body in front of them, or throw the one that they carry.
struct Carry {};

/// Makes the player spray a material for one tick.
struct Spray {
    std::string material;
};

/// Gives the world another catalogue of materials, which must have every material that the world holds. The
/// command is refused if the world could then come to hold more materials than its table can number.
struct Redefine {
    SharedCatalogue materials;
    Renaming renaming;
};

/// Chooses what holds the world's structures up. Whatever stands at that moment counts as drawn.
struct SetStructures {
    StructureMode mode = StructureMode::AsDrawn;
};

// The next three commands are for rooms, where several people share a world.

/// Takes back what is left of its author's last action.
struct Undo {};

/// Forgets its author, whose player becomes an ordinary body.
struct Leave {};

/// Forgets everybody but its author, who becomes person 0.
struct PlayAlone {};

/// Any change to a world from outside.
using Command = std::variant<Draw, Toggle, Clear, Join, Grab, Pull, LetGo, Steering, Fill, Paste, Warm, Push,
                             Blast, Reschedule, Gust, Weather, Adjust, Rewire, Remount, Unjoin, Arrange, Freeze,
                             Remove, Carry, Spray, Challenge, Tint, Cut, Redefine, SetStructures, Convert,
                             SetSigns, Undo, Leave, PlayAlone>;

/// The names under which files store the commands, in the order of the variant.
inline constexpr auto command_names = std::to_array<std::string_view>(
    {"draw",    "toggle",   "clear",      "join",    "grab",       "pull",  "let_go",  "steer",     "fill",
     "paste",   "warm",     "push",       "blast",   "reschedule", "gust",  "weather", "adjust",    "rewire",
     "remount", "unjoin",   "arrange",    "freeze",  "remove",     "carry", "spray",   "challenge", "tint",
     "cut",     "redefine", "structures", "convert", "signs",      "undo",  "leave",   "play_alone"});

/// Returns the materials that must be in a world's table before it can apply the command.
std::vector<std::string> materials_named(const Command& command);

/// Returns a box around the cells that the command may read or change, in a world with the given bounds.
Rect reach_of(const Command& command, Rect bounds);

/// Returns a box around the cells that a command other than a draw goes through. It may be far less than its
/// reach.
Rect area_of(const Command& command, Rect bounds);

/// Returns a measure of the time that a command takes, in cells drawn.
std::int64_t work_of(const Command& command, const World& world);

/// A command, with the person who gave it.
struct Order {
    /// In a room each command is recorded as a part of an action, for `Undo`.
    enum class Role : std::uint8_t { Unrecorded, BeginsAction, ContinuesAction };

    Command command;
    PersonId person = 0;
    Role role = Role::Unrecorded;
};

/// A challenge restricts the commands of people, but not those of its own scene.
enum class Source : std::uint8_t { Scene, Person };

/// Applies a command. `random` must differ between the commands of one tick, or they would all pick the same
/// cells. Returns why some of what the command asks for was not done, or an empty string.
std::string apply(const Command& command, Source source, Author author, World& world, Bodies& bodies,
                  Random random);

}  // namespace scree
