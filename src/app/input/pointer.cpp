#include "app/input/pointer.hpp"

#include <cmath>

namespace scree {

namespace {

ToolId tool_for(const ButtonChanged& event, ToolId chosen) {
    const Modifiers keys = event.modifiers;
    if (event.button == Button::Middle) return ToolId::Pan;
    if (event.button == Button::Right) return ToolId::Erase;
    if (keys.alt) return ToolId::Pick;
    if (chosen != ToolId::Paint) return chosen;
    if (keys.control) return keys.shift ? ToolId::Fill : ToolId::Rectangle;
    return keys.shift ? ToolId::Line : chosen;
}

}  // namespace

void Pointer::move(Session& session, const PointerMoved& event) {
    const Vec2 motion = event.position - position_;
    position_ = event.position;
    dragged_ += length(motion);
    if (session.toolbox.active_tool() == ToolId::Pan && motion != Vec2{}) session.camera.pan(motion);
    pending_cells_.push_back(cell(session));
    if (!session.game.is_busy()) drag_through_pending_cells(session);
}

void Pointer::drag_through_pending_cells(Session& session) {
    for (const Point each : std::exchange(pending_cells_, {})) session.toolbox.drag(session, each);
}

void Pointer::click(Session& session, const ButtonChanged& event, bool over_panel) {
    if (event.down ? over_panel : held_ != event.button) return;
    session.game.world_at(Rect::sized(cell(session), {1, 1}));
    drag_through_pending_cells(session);
    if (!event.down) {
        constexpr float click_tolerance = 4;  // pixels
        if (held_ == Button::Middle && dragged_ < click_tolerance) session.pick_material(cell(session));
        held_.reset();
        return session.toolbox.release(session, event.modifiers.shift);
    }
    if (held_ || session.dialog != Dialog::None || session.is_rewinding()) return;
    held_ = event.button;
    dragged_ = 0;
    session.toolbox.press(session, tool_for(event, session.toolbox.chosen), cell(session),
                          event.modifiers.shift);
}

void Pointer::scroll(Session& session, const WheelTurned& event) {
    constexpr float zoom_per_notch = 1.25F;
    if (event.modifiers.control)
        return session.camera.zoom_at(position_, std::pow(zoom_per_notch, event.notches));
    notches_ += event.notches;
    const int whole = static_cast<int>(notches_);
    notches_ -= static_cast<float>(whole);
    session.brush.resize(whole);
}

}  // namespace scree
