#include "app/tools/toolbox.hpp"

#include "app/tools/tool_context.hpp"

namespace scree {

void Toolbox::choose_by_key(int key, const Challenge& challenge) {
    const bool is_again = tool(chosen).key == key;
    for (std::size_t index = is_again ? static_cast<std::size_t>(chosen) + 1 : 0; index < tools().size();
         ++index) {
        if (const auto id = static_cast<ToolId>(index); tool(id).key == key && is_allowed(id, challenge)) {
            chosen = id;
            return;
        }
    }
    if (is_again) chosen = ToolId::Paint;
}

void Toolbox::run(Tool::Handler Tool::* stage, ToolContext& context) const {
    if (!active_tool_ || tool(*active_tool_).*stage == nullptr) return;
    context.editor.ensure_valid_material();
    (tool(*active_tool_).*stage)(context, gesture_);
}

void Toolbox::press(ToolContext& context, ToolId id, Point cell, bool with_shift) {
    active_tool_ = id;
    gesture_ = {{cell}, with_shift};
    context.editor.brush.replaces = context.game.material_at(cell).name;
    run(&Tool::press, context);
    if (uses(id, Setting::Material)) context.editor.note_use_of_material();
}

void Toolbox::drag(ToolContext& context, Point cell) {
    if (!active_tool_ || cell == gesture_.to()) return;
    gesture_.path.push_back(cell);
    run(&Tool::drag, context);
}

void Toolbox::hold(ToolContext& context) const {
    if (!active_tool_ || tool(*active_tool_).hold == nullptr) return;
    context.editor.ensure_valid_material();
    Gesture held = gesture_;
    held.path.push_back(gesture_.to());
    tool(*active_tool_).hold(context, held);
}

void Toolbox::release(ToolContext& context, bool with_shift) {
    gesture_.shift = with_shift;
    run(&Tool::release, context);
    cancel_drag();
}

std::vector<Shape> Toolbox::preview(const ShapeContext& context, Point hovered) const {
    const auto shapes = tool(active_tool_.value_or(chosen)).shapes;
    if (shapes == nullptr) return {};
    // During a slow tick the gesture lags behind the pointer, so the preview is extended to the hovered cell.
    Gesture shown = active_tool_ ? gesture_ : Gesture{{hovered}};
    if (shown.to() != hovered) shown.path.push_back(hovered);
    return shapes(context, shown);
}

}  // namespace scree
