#pragma once

#include <optional>

#include "app/tools/tools.hpp"

namespace scree {

/// The tool that is chosen, and the drag that is under way.
class Toolbox {
public:
    ToolId chosen = ToolId::Paint;

    /// Goes to the next tool that has this key and is allowed, and after the last back to the brush.
    void choose_by_key(int key, const Challenge& challenge);

    void press(ToolContext& context, ToolId id, Point cell, bool with_shift = false);
    void drag(ToolContext& context, Point cell);
    void hold(ToolContext& context) const;
    void release(ToolContext& context, bool with_shift);
    /// Ends the drag with nothing more done.
    void cancel_drag() { active_tool_.reset(); }
    void note_pose(Vec2 center, float angle) { gesture_.pose = {center, angle}; }

    std::optional<ToolId> active_tool() const { return active_tool_; }
    std::vector<Shape> preview(const ShapeContext& context, Point hovered) const;

private:
    void run(Tool::Handler Tool::* stage, ToolContext& context) const;

    std::optional<ToolId> active_tool_;
    Gesture gesture_;
};

}  // namespace scree
