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
    if (!active_tool_ || tool(*active_tool_).*stage == nullptr) return;
    session.ensure_valid_material();
    (tool(*active_tool_).*stage)(session, gesture_);
}

void Toolbox::press(Session& session, ToolId id, Point cell, bool with_shift) {
    active_tool_ = id;
    gesture_ = {{cell}, with_shift};
    session.brush.replaces = session.material_at(cell).name;
    run(&Tool::press, session);
    if (uses(id, Setting::Material)) session.note_use_of_material();
}

void Toolbox::drag(Session& session, Point cell) {
    if (!active_tool_ || cell == gesture_.to()) return;
    gesture_.path.push_back(cell);
    run(&Tool::drag, session);
}

void Toolbox::hold(Session& session) const {
    if (!active_tool_ || tool(*active_tool_).hold == nullptr) return;
    session.ensure_valid_material();
    Gesture held = gesture_;
    held.path.push_back(gesture_.to());
    tool(*active_tool_).hold(session, held);
}

void Toolbox::release(Session& session, bool with_shift) {
    gesture_.shift = with_shift;
    run(&Tool::release, session);
    cancel_drag();
}

std::vector<Shape> Toolbox::preview(const Session& session, Point hovered) const {
    const auto shapes = tool(active_tool_.value_or(chosen)).shapes;
    if (shapes == nullptr) return {};
    // During a slow tick the pointer is ahead of the gesture.
    Gesture shown = active_tool_ ? gesture_ : Gesture{{hovered}};
    if (shown.to() != hovered) shown.path.push_back(hovered);
    return shapes(session, shown);
}

}  // namespace scree
