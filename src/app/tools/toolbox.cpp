#include "app/tools/toolbox.hpp"

#include "app/session/session.hpp"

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

void Toolbox::run(Tool::Handler Tool::* stage, Session& session) const {
    if (!in_use_ || tool(*in_use_).*stage == nullptr) return;
    session.mend_brush();
    (tool(*in_use_).*stage)(session, gesture_);
}

void Toolbox::press(Session& session, ToolId id, Point cell, bool with_shift) {
    in_use_ = id;
    gesture_ = {{cell}, with_shift};
    session.brush.replaces = session.material_at(cell).name;
    run(&Tool::press, session);
    if (uses(id, Setting::Material)) session.note_use_of_material();
}

void Toolbox::drag(Session& session, Point cell) {
    if (!in_use_ || cell == gesture_.to()) return;
    gesture_.path.push_back(cell);
    run(&Tool::drag, session);
}

void Toolbox::hold(Session& session) const {
    if (!in_use_ || tool(*in_use_).hold == nullptr) return;
    session.mend_brush();
    Gesture held = gesture_;
    held.path.push_back(gesture_.to());
    tool(*in_use_).hold(session, held);
}

void Toolbox::release(Session& session, bool with_shift) {
    gesture_.shift = with_shift;
    run(&Tool::release, session);
    drop();
}

std::vector<Shape> Toolbox::preview(const Session& session, Point hovered) const {
    const auto shapes = tool(in_use_.value_or(chosen)).shapes;
    if (shapes == nullptr) return {};
    // During a slow tick the pointer is ahead of the gesture.
    Gesture shown = in_use_ ? gesture_ : Gesture{{hovered}};
    if (shown.to() != hovered) shown.path.push_back(hovered);
    return shapes(session, shown);
}

}  // namespace scree
