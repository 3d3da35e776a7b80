#pragma once

#include <optional>

#include "app/tools/tools.hpp"

namespace scree {

/// The state of the tools: which one is chosen, and the drag that is under way.
class Toolbox {
public:
    ToolId chosen = ToolId::Paint;

    /// Chooses the next allowed tool that has this key. After the last such tool it returns to the brush.
    void choose_by_key(int key, const Challenge& challenge);

    void press(ToolContext& context, ToolId id, Point cell, bool with_shift = false);
    void drag(ToolContext& context, Point cell);
    void hold(ToolContext& context) const;
    void release(ToolContext& context, bool with_shift);
    /// Ends the drag without calling the tool's `release`.
    void cancel_drag() { active_tool_.reset(); }
    void note_pose(Vec2 center, float angle) { gesture_.pose = {center, angle}; }

    /// The tool of the drag that is under way. It may differ from `chosen`, as when the right button erases.
    std::optional<ToolId> active_tool() const { return active_tool_; }
    std::vector<Shape> preview(const ShapeContext& context, Point hovered) const;

private:
    void run(Tool::Handler Tool::* stage, ToolContext& context) const;

    std::optional<ToolId> active_tool_;
    Gesture gesture_;
};

}  // namespace scree
