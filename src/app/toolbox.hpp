#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "app/brush.hpp"

namespace scree {

enum class Tool : std::uint8_t { Paint, Body, Grab, Box, Ball, Plank, Pin, Motor, Rope, Player };

struct ToolLabel {
    const char* name;
    std::string_view hint;
};

/// In the order of the enumeration.
inline constexpr auto tool_labels = std::to_array<ToolLabel>({
    {"paint", "Paint with the brush. Esc comes back to this"},
    {"body", "Draw any shape, and it becomes a rigid body when you let go: B"},
    {"grab", "Drag and throw bodies: G"},
    {"box", "Click or drag out a box"},
    {"ball", "Click or drag out a ball"},
    {"plank", "Click or drag out a plank"},
    {"pin", "Click a body to pin it in place, or drag from it to another body: J"},
    {"motor", "A pin that turns clockwise, or the other way with Shift: J"},
    {"rope", "Drag between a body and anything else: J"},
    {"player", "Drop the player in, and move with the arrow keys: K"},
});

/// What the left button does, for every tool but the brush. Most tools act when it is let go.
class Toolbox {
public:
    Tool tool = Tool::Paint;

    /// Picks a tool, or goes back to the brush if it was picked already.
    void toggle(Tool wanted) { tool = tool == wanted ? Tool::Paint : wanted; }
    void next_joint();

    void press(Sandbox& sandbox, Point cell);
    void drag(Sandbox& sandbox, Point cell);
    void release(Sandbox& sandbox, const Brush& brush, bool shift);
    void cancel(Sandbox& sandbox);

    /// The pointer's path since the press.
    const std::vector<Point>& path() const { return path_; }
    /// What would become a body if the button were let go now, or clicked at `hovered`.
    std::vector<Shape> shapes(const Brush& brush, Point hovered) const;

private:
    std::vector<Point> path_;
};

}  // namespace scree
