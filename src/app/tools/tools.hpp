#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "scree/game/shape.hpp"

namespace scree {

class Session;

enum class ToolId : std::uint8_t {
    Paint,
    Erase,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Text,
    Pick,
    Body,
    Box,
    Ball,
    Plank,
    Grab,
    Pin,
    Motor,
    Rope,
    Player,
    Warm,
    Cool,
    Push,
    Blow,
    Pump,
    Suck,
    Blast,
    Select,
    Inspect,
    Pan,
    Paste,
};

/// A drag, in cells. While no button is down it is the one cell under the pointer.
struct Gesture {
    std::vector<Point> path;
    bool shift = false;

    Point from() const { return path.front(); }
    Point to() const { return path.back(); }
    Point before() const { return path[path.size() < 2 ? 0 : path.size() - 2]; }
};

/// What of the brush a tool goes by.
enum class Setting : std::uint8_t { Material, Tip, Size, Coverage, Bodies };

bool uses(ToolId id, Setting setting);

/// What the left button does. Any of the functions may be null.
struct Tool {
    using Handler = void (*)(Session&, const Gesture&);

    const char* icon = "";
    std::string_view name;
    char key = 0;  ///< tools that share one take turns
    std::string_view hint;

    /// What it would cover, for the preview.
    std::vector<Shape> (*shapes)(const Session&, const Gesture&) = nullptr;
    Handler press = nullptr;
    Handler drag = nullptr;
    Handler hold = nullptr;  ///< in each tick
    Handler release = nullptr;
};

/// In the order of `ToolId`.
std::span<const Tool> tools();
inline const Tool& tool(ToolId id) {
    return tools()[static_cast<std::size_t>(id)];
}

}  // namespace scree
