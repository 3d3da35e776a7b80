#include "app/tools/toolbox.hpp"

#include "app/tools/machine_tools.hpp"
#include "app/tools/snapping.hpp"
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
    (tool(*active_tool_).*stage)(context,
                                 snapped(gesture_, tool(*active_tool_).geometry, context.for_shapes()));
}

void Toolbox::press(ToolContext& context, ToolId id, Gesture gesture) {
    // A polygon outlasts its clicks, and the pans between them. Its first click decides whether it erases.
    if (has_corners() && is_one_of(id, {ToolId::Polygon, ToolId::Pan})) {
        gesture.corners = std::move(gesture_.corners);
        gesture.erases = gesture_.erases;
    }
    active_tool_ = id;
    gesture_ = std::move(gesture);
    nozzle_.skip_to_end(gesture_.path);
    context.editor.brush.replaces = context.game.material_at(gesture_.to()).name;
    // In a challenge that locks a control in, no tool could do anything else there.
    const Challenge& challenge = context.game.world().challenge;
    if (uses(id, Setting::Material) && !gesture_.erases && !has_corners() && challenge.binds_player() &&
        challenge.is_locked(gesture_.to()) && press_control(context, gesture_.to()))
        return;
    run(&Tool::press, context);
    if (uses(id, Setting::Material) && !gesture_.erases) context.editor.note_use_of_material();
}

void Toolbox::drag(ToolContext& context, Point cell) {
    if (!active_tool_ || cell == gesture_.to()) return;
    gesture_.path.push_back(cell);
    if (context.game.paused) nozzle_.skip_to_end(gesture_.path);
    run(&Tool::drag, context);
}

void Toolbox::hold(ToolContext& context) {
    if (!active_tool_ || tool(*active_tool_).hold == nullptr) return;
    context.editor.ensure_valid_material();
    Gesture held = gesture_;
    held.swept = nozzle_.advance(gesture_.path);
    held.path.push_back(gesture_.to());
    tool(*active_tool_).hold(context, held);
}

void Toolbox::release(ToolContext& context, bool with_shift) {
    gesture_.shift = with_shift;
    if (active_tool_) gesture_.swept = nozzle_.finish(gesture_.path);
    run(&Tool::release, context);
    cancel_drag();
}

Gesture Toolbox::take_corners() {
    Gesture taken = gesture_;
    gesture_.corners.clear();
    return taken;
}

Toolbox::Preview Toolbox::preview(const ShapeContext& context, std::optional<Point> hovered) const {
    const Tool& shown = tool(active_tool_.value_or(chosen));
    if (!hovered && !has_corners()) return {};
    const Point cell = hovered ? *hovered : gesture_.corners.back();
    Gesture gesture = active_tool_ ? gesture_ : Gesture{{cell}};
    if (has_corners()) gesture.corners = gesture_.corners;
    // During a slow tick the gesture lags behind the pointer, so the preview is extended to the hovered cell.
    if (gesture.to() != cell) gesture.path.push_back(cell);

    Preview preview{snapped(std::move(gesture), shown.geometry, context)};
    preview.measure = measure(preview.gesture, shown.geometry);
    if (shown.shapes == nullptr) return preview;
    const std::vector<Shape> shapes = shown.shapes(context, preview.gesture);
    const bool is_mirrored =
        (shown.can_erase && shown.shapes != tool_shapes::flood_region) || shown.shapes == tool_shapes::tip;
    for (const Reflection& reflect :
         is_mirrored ? context.guides.reflections(context.game.shown().grid.size()) : std::vector{Reflection{}})
        for (const Shape& shape : shapes) preview.shapes.push_back(reflect(shape));
    return preview;
}

}  // namespace scree
