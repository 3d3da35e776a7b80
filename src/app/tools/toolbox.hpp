#pragma once

#include <optional>

#include "app/tools/nozzle.hpp"
#include "app/tools/tools.hpp"

namespace scree {

/// The state of the tools: which one is chosen, and the drag that is under way.
class Toolbox {
public:
    /// What a tool is about to do.
    struct Preview {
        Gesture gesture;  ///< The drag so far, snapped.
        std::vector<Shape> shapes;
        std::string measure;
    };

    ToolId chosen = ToolId::Paint;

    /// Chooses the next allowed tool that has this key. After the last such tool it returns to the brush.
    void choose_by_key(int key, const Challenge& challenge);

    /// Starts a drag. `gesture` has the cell and the modifiers of the press.
    void press(ToolContext& context, ToolId id, Gesture gesture);
    void drag(ToolContext& context, Point cell);
    void hold(ToolContext& context);
    void release(ToolContext& context, bool with_shift);
    /// Ends the drag without calling the tool's `release`.
    void cancel_drag() { active_tool_.reset(); }
    /// Lets another tool go on with the drag that is under way.
    void hand_over(ToolId id) { active_tool_ = id; }
    void note_pose(Vec2 center, float angle) { gesture_.pose = {center, angle}; }

    /// Whether the polygon tool has placed corners, and is waiting for more.
    bool has_corners() const { return chosen == ToolId::Polygon && !gesture_.corners.empty(); }
    void add_corner(Point cell) { gesture_.corners.push_back(cell); }
    /// Ends the polygon, and returns the gesture that has its corners.
    Gesture take_corners();

    /// The tool of the drag that is under way. It may differ from `chosen`, as when the right button erases.
    std::optional<ToolId> active_tool() const { return active_tool_; }
    Preview preview(const ShapeContext& context, std::optional<Point> hovered) const;

private:
    void run(Tool::Handler Tool::* stage, ToolContext& context) const;

    std::optional<ToolId> active_tool_;
    Gesture gesture_;
    Nozzle nozzle_;
};

}  // namespace scree
