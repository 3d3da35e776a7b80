#include "app/frontend.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "app/input/actions.hpp"

namespace scree {

Frontend::Frontend(Session& session, Gui& gui, Host& host)
    : session_(session),
      gui_(gui),
      host_(host),
      touches_(gui, session.pointer, session.camera, session.ui,
               [this](const KeyChanged& key) { press_key(session_, key, false); }) {}

void Frontend::handle(const InputEvent& event) {
    std::visit([&](const auto& each) { this->on(each); }, event);
}

bool Frontend::update(double time) {
    return touches_.update(time) || gui_.has_queued_input();
}

bool Frontend::lay_out() {
    layout_is_stale_ = false;
    Screen screen = host_.screen();
    // The layout goes by the device alone, so that it does not change under a finger on a laptop's screen.
    const bool is_touch_layout = wants_touch_layout(screen, session_.settings.layout);
    screen.is_touched = screen.is_touched || was_touched_;
    host_.begin_frame(gui_.prepare(screen, is_touch_layout));
    gui_.begin_frame();
    const bool is_moving = interface_.lay_out(gui_, host_.chunks_uploaded());
    gui_.end_frame();
    if (gui_.is_typing()) session_.ui.requests.focus_pending = false;
    // A dialog may have opened a world of another size since the camera was framed.
    session_.camera.frame(session_.camera.viewport(), session_.game.shown().grid.size());
    return is_moving;
}

void Frontend::settle() {
    while (gui_.has_queued_input()) lay_out();
    wait_for_field_focus();
}

bool Frontend::is_over_panel() {
    if (layout_is_stale_) lay_out();
    return gui_.covers(session_.pointer.position());
}

/// Lays frames out until a text field that has asked for the focus has it. ImGui needs a few frames for that,
/// and a quick player is already typing.
void Frontend::wait_for_field_focus() {
    constexpr int most_frames = 8;
    for (int frame = 0; frame < most_frames && session_.ui.requests.focus_pending && !gui_.is_typing(); ++frame)
        lay_out();
    session_.ui.requests.focus_pending = false;
}

void Frontend::on(const PointerMoved& event) {
    gui_.move_pointer(event.position);
    session_.pointer.move(event);
}

void Frontend::on(const PointerLeft& /*event*/) {
    gui_.leave();
    session_.pointer.leave();
}

void Frontend::on(const FingerChanged& event) {
    was_touched_ = true;
    touches_.handle(event);
}

void Frontend::on(const ButtonChanged& event) {
    const bool over_panel = event.down && is_over_panel();
    gui_.press(event.button, event.down);
    // A click that puts the bottom sheet away does nothing else.
    const bool dismisses = event.down && !over_panel &&
                           std::exchange(session_.ui.sheet, BottomSheet::Closed) != BottomSheet::Closed;
    session_.pointer.click(event, over_panel || dismisses);
}

void Frontend::on(const WheelTurned& event) {
    is_over_panel() ? gui_.turn_wheel(event.notches) : session_.pointer.scroll(event);
}

void Frontend::on(const KeyChanged& event) {
    if (event.down) wait_for_field_focus();
    if (event.down && gui_.is_typing_code() && is_one_of(event.key, {GLFW_KEY_ESCAPE, GLFW_KEY_TAB})) {
        // ImGui would take Escape to throw away all that has been typed.
        event.key == GLFW_KEY_ESCAPE ? gui_.stop_typing() : ImGui::GetIO().AddInputCharactersUTF8("  ");
        lay_out();
        return;
    }
    const bool was_typing = gui_.is_typing();
    host_.send_key(event, was_typing);
    press_key(session_, event, was_typing);
    layout_is_stale_ = true;
    // ImGui sees one state of the keys in each frame, so a key that edits a field or ends the typing gets a
    // frame of its own.
    if (was_typing && event.typed == 0) lay_out();
}

}  // namespace scree
