#include "app/input/pointer.hpp"

#include <cmath>

namespace scree {

namespace {

/// The tool that the left button would use with these keys held.
ToolId tool_with(Modifiers keys, ToolId chosen) {
    if (keys.alt) return ToolId::Pick;
    if (chosen != ToolId::Paint) return chosen;
    if (keys.control) return keys.shift ? ToolId::Fill : ToolId::Rectangle;
    return keys.shift ? ToolId::Line : chosen;
}

ToolId tool_for(const ButtonChanged& event, ToolId chosen, bool erases) {
    if (event.button == Button::Middle) return ToolId::Pan;
    const ToolId id = tool_with(event.modifiers, chosen);
    return erases && (id == ToolId::Paint || !tool(id).can_erase) ? ToolId::Erase : id;
}

}  // namespace

void Pointer::move(const PointerMoved& event) {
    const Vec2 motion = event.position - position_;
    position_ = event.position;
    is_present_ = true;
    dragged_ += length(motion);
    if (tools_.editor.toolbox.active_tool() == ToolId::Pan && motion != Vec2{}) camera_.pan(motion);
    pending_cells_.push_back(cell());
    if (!tools_.game.is_busy()) drag_through_pending_cells();
}

void Pointer::drag_through_pending_cells() {
    for (const Point each : std::exchange(pending_cells_, {})) tools_.editor.toolbox.drag(tools_, each);
}

void Pointer::click(const ButtonChanged& event, bool over_panel) {
    if (event.down ? over_panel : held_ != event.button) return;
    tools_.game.world_at(Rect::sized(cell(), {1, 1}));
    drag_through_pending_cells();
    if (!event.down) {
        constexpr float click_tolerance = 4;  // pixels
        if (held_ == Button::Middle && dragged_ < click_tolerance) tools_.editor.pick_material(cell());
        held_.reset();
        return tools_.editor.toolbox.release(tools_, event.modifiers.shift);
    }
    if (held_ || ui_.dialog != Dialog::None || ticks_.is_rewinding()) return;
    held_ = event.button;
    dragged_ = 0;
    Editor& editor = tools_.editor;
    const bool erases =
        event.button == Button::Right || (editor.erases && tool(editor.toolbox.chosen).can_erase);
    editor.toolbox.press(tools_, tool_for(event, editor.toolbox.chosen, erases),
                         {{cell()}, event.modifiers.shift, erases});
}

void Pointer::abandon() {
    held_.reset();
    tools_.editor.toolbox.cancel_drag();
}

void Pointer::scroll(const WheelTurned& event) {
    constexpr float zoom_per_notch = 1.25F;
    if (event.modifiers.control) return camera_.zoom_at(position_, std::pow(zoom_per_notch, event.notches));
    notches_ += event.notches;
    const int whole = static_cast<int>(notches_);
    notches_ -= static_cast<float>(whole);
    tools_.editor.brush.resize(whole);
}

}  // namespace scree
