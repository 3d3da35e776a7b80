#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "scree/game/shape.hpp"
#include "scree/world/challenge.hpp"

namespace scree {

struct ShapeContext;
struct ToolContext;

enum class ToolId : std::uint8_t {
    Paint,
    Erase,
    Line,
    Rectangle,
    Ellipse,
    Polygon,
    Fill,
    Text,
    Tint,
    Body,
    Box,
    Ball,
    Plank,
    Grab,
    Arrange,
    Player,
    Pin,
    Motor,
    Rope,
    Piston,
    Spring,
    Weld,
    Gear,
    Belt,
    Dynamo,
    Warm,
    Cool,
    Push,
    Blow,
    Pump,
    Suck,
    Blast,
    Select,
    Sign,
    Pick,
    Inspect,
    Pan,
    // The tools from here on are not in the palette. A key, a panel or another tool chooses them.
    Paste,
    Press,
    Move,
    MirrorAxis,
    Wire,
    Mount,
    Goal,
    Lock,
};

/// The path of a drag, in cells. While no button is down, it is the one cell under the pointer.
struct Gesture {
    std::vector<Point> path;
    bool shift = false;
    bool erases = false;
    std::vector<Point> corners;  ///< The corners that the polygon tool has placed so far.
    /// The center and the angle that the dragged body had when the drag began.
    std::optional<std::pair<Vec2, float>> pose;
    /// In `hold` and `release`, the stretch of the path that the `Nozzle` has just covered.
    std::vector<Point> swept;

    Point from() const { return path.front(); }
    Point to() const { return path.back(); }
    Point before() const { return path[path.size() < 2 ? 0 : path.size() - 2]; }
    bool is_click() const { return length(to_vec(to() - from())) < 3; }
    Rect box() const { return Rect::sized(from(), {1, 1}).joined(Rect::sized(to(), {1, 1})); }
};

/// What the two ends of a tool's drag stand for. This decides how they snap, and what the readout measures.
enum class Geometry : std::uint8_t {
    Freehand,
    Place,    ///< Only the end counts.
    Corners,  ///< The ends are opposite corners of a box.
    Segment,
    Radius,  ///< The drag goes from a circle's center to its rim.
    Link,    ///< Each end is on something that a joint holds.
    Stroke,  ///< The drag starts on a body, and is the way that a piston takes it.
    Offset,  ///< The drag moves something.
};

/// A setting of the brush that a tool may use. The palette shows only those that the chosen tool uses.
enum class Setting : std::uint8_t { Material, Color, Tip, Size, Coverage, Bodies };

bool uses(ToolId id, Setting setting);
/// Whether the world's challenge, if it has one, lets the tool do anything.
bool is_allowed(ToolId id, const Challenge& challenge);

/// A tool: its entry in the palette, and the handlers for the left button. Any of the functions may be null.
struct Tool {
    using Handler = void (*)(ToolContext&, const Gesture&);

    const char* icon = "";
    std::string_view name;
    char key = 0;  ///< Tools that share a key are chosen in turn.
    std::string_view hint;
    std::string_view shortcut;  ///< More of the hint, for a player who has a mouse and keys.
    Geometry geometry = Geometry::Freehand;
    bool can_erase = false;  ///< Whether the right button erases in this tool's shape.

    /// Returns the shapes that the tool would cover, for the preview.
    std::vector<Shape> (*shapes)(const ShapeContext&, const Gesture&) = nullptr;
    Handler press = nullptr;
    Handler drag = nullptr;
    Handler hold = nullptr;  ///< Called before each tick while the button is down.
    Handler release = nullptr;
};

/// All the tools, in the order of `ToolId`.
std::span<const Tool> tools();
inline const Tool& tool(ToolId id) {
    return tools()[static_cast<std::size_t>(id)];
}

}  // namespace scree
