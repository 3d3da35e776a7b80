#include "app/pointer.hpp"

namespace scree {

void Pointer::move(Session& session, const PointerMoved& event) {
    const Vec2 motion = event.position - position_;
    position_ = event.position;
    dragged_ += length(motion);
    if (held_ == Button::Middle && motion != Vec2{}) session.camera.pan(motion);
    session.brush.drag(session.sandbox(), cell(session));
    session.toolbox.drag(session.sandbox(), cell(session));
}

void Pointer::click(Session& session, const ButtonChanged& event, bool over_panel) {
    if (!event.down) {
        if (held_ != event.button) return;
        constexpr float steady_hand = 4;  // pixels
        if (held_ == Button::Middle && dragged_ < steady_hand) session.pick_material(cell(session));
        held_.reset();
        return session.finish_stroke(event.modifiers.shift);
    }
    if (over_panel || held_) return;
    if (event.button == Button::Left && event.modifiers.alt) return session.pick_material(cell(session));
    held_ = event.button;
    dragged_ = 0;
    if (event.button == Button::Left && session.toolbox.tool != Tool::Paint)
        session.toolbox.press(session.sandbox(), cell(session));
    else if (event.button != Button::Middle)
        session.brush.press(session.sandbox(), cell(session), event.button == Button::Right);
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
