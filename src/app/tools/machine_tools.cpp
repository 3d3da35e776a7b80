#include "app/tools/machine_tools.hpp"

#include <cmath>

#include "app/session/session.hpp"

namespace scree {
namespace {

/// Returns whether there was one.
bool select_joint_at(Session& session, Point cell) {
    constexpr float least_pixels = 5;
    const World& world = session.world();
    float nearest = std::max(2.0F, least_pixels / session.camera.pixels_per_cell());
    int found = 0;
    for (const Joint& joint : world.joints) {
        for (const Vec2 mark : {world.position_of(joint.first), world.base_of(joint)}) {
            if (length(mark - center_of(cell)) > nearest) continue;
            nearest = length(mark - center_of(cell));
            found = joint.id;
        }
    }
    if (found != 0) session.selection = {.joint = found};
    return found != 0;
}

/// Thin wires are hard to hit.
std::optional<Point> conductor_near(const Session& session, Point cell) {
    for (int radius = 0; radius <= Bodies::hand_reach; ++radius) {
        std::optional<Point> found;
        Rect::sized(cell, {1, 1}).grown(radius).for_each([&](Point near) {
            if (session.material_at(near).conducts || session.material_at(near).is_circuitry()) found = near;
        });
        if (found) return found;
    }
    return std::nullopt;
}

}  // namespace

bool operate_control(Session& session, Point cell) {
    const Behavior behavior = session.material_at(cell).behavior;
    if (is_one_of(behavior, {Behavior::Switch, Behavior::Button}))
        session.game.act(Toggle{cell});
    else if (!select_joint_at(session, cell))
        return false;
    if (behavior == Behavior::Button)
        session.toolbox.press(session, ToolId::Press, cell);
    else
        session.toolbox.cancel_drag();
    return true;
}

void hold_button(Session& session, const Gesture& drag) {
    if (session.material_at(drag.from()).behavior == Behavior::Button)
        session.continue_action(Toggle{drag.from()});
}

void make_joint(Session& session, const Gesture& drag, JointKind kind) {
    if (drag.is_click() && select_joint_at(session, drag.to())) return;
    Join join{kind, drag.from(), drag.to(), usual_settings(kind)};
    if (kind == JointKind::Motor && drag.shift) join.settings.speed = -join.settings.speed;
    if (kind == JointKind::Piston) {
        if (drag.is_click())
            return session.notices.show_info("Drag from a body to where the piston should take it.");
        // No hand drags exactly straight, and a lift that leans would jam in its shaft.
        constexpr int steepest = 8;
        Point stroke = drag.to() - drag.from();
        if (std::abs(stroke.x) * steepest < std::abs(stroke.y)) stroke.x = 0;
        if (std::abs(stroke.y) * steepest < std::abs(stroke.x)) stroke.y = 0;
        join.second = join.first;
        join.axis = to_vec(stroke) * (1 / length(to_vec(stroke)));
        join.settings.limits = {0, std::min(length(to_vec(stroke)), JointSettings::farthest_limit)};
    }
    if (session.game.act(join) && kind == JointKind::Piston)
        session.selection = {.joint = session.world().joints.back().id};
}

void wire_joint(Session& session, const Gesture& drag) {
    const std::optional<Point> cell = conductor_near(session, drag.to());
    if (!cell) return session.notices.show_info("Nothing there carries a signal. Click a wire, or press Esc.");
    session.game.act(Rewire{session.selection.joint, cell});
    session.toolbox.chosen = ToolId::Paint;
}

void mount_joint(Session& session, const Gesture& drag) {
    session.game.act(Remount{session.selection.joint, drag.to()});
    session.toolbox.chosen = ToolId::Paint;
}

void select_body(Session& session, const Gesture& drag) {
    if (select_joint_at(session, drag.to())) return session.toolbox.cancel_drag();
    const Body* body = session.world().find_body(session.world().anchor_at(drag.to()).body);
    session.selection = {.body = body != nullptr ? body->id : 0};
    session.selection.refresh(session.world());
    if (body == nullptr) return session.toolbox.cancel_drag();
    session.game.begin_action();
    session.toolbox.note_pose(body->center_in_world(), body->motion.angle);
}

void arrange_body(Session& session, const Gesture& drag) {
    if (drag.path.size() < 2 || !drag.pose ||
        std::ranges::all_of(drag.path, [&](Point cell) { return cell == drag.from(); }))
        return;
    const auto [center, angle] = *drag.pose;
    const Vec2 from = center_of(drag.from()) - center;
    const Vec2 to = center_of(drag.to()) - center;
    if (drag.shift)
        session.continue_action(
            Arrange{session.selection.body, center, angle + std::atan2(cross(from, to), dot(from, to))});
    else
        session.continue_action(Arrange{session.selection.body, center + to - from, angle});
}

}  // namespace scree
