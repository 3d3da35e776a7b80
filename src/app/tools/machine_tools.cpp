#include "app/tools/machine_tools.hpp"

#include <cmath>

#include "app/editing/joint_handles.hpp"
#include "app/tools/tool_context.hpp"

namespace scree {
namespace {

/// Selects the joint that is nearest to a cell, and returns whether one was close enough.
bool select_joint_at(ToolContext& context, Point cell) {
    constexpr float least_pixels = 5;
    const World& world = context.game.world();
    float nearest = std::max(2.0F, least_pixels / context.camera.pixels_per_cell());
    int found = 0;
    for (const Joint& joint : world.joints) {
        for (const Vec2 mark : handles_of(world, joint)) {
            if (length(mark - center_of(cell)) > nearest) continue;
            nearest = length(mark - center_of(cell));
            found = joint.id;
        }
    }
    if (found != 0) context.editor.selection = {.joint = found};
    return found != 0;
}

/// Finds a conductor at a cell or near it, because a thin wire is hard to hit.
std::optional<Point> conductor_near(const ToolContext& context, Point cell) {
    for (int radius = 0; radius <= Bodies::hand_reach; ++radius) {
        std::optional<Point> found;
        Rect::sized(cell, {1, 1}).grown(radius).for_each([&](Point near) {
            if (context.game.material_at(near).conducts || context.game.material_at(near).is_circuitry())
                found = near;
        });
        if (found) return found;
    }
    return std::nullopt;
}

/// Makes a joint, and opens its panel if the player will want that next. A dynamo is of no use without a wire,
/// so the next click gives it one.
void add_joint(ToolContext& context, const Join& join) {
    const int last_id = context.game.world().last_id;
    context.game.act(join);
    const std::vector<Joint>& joints = context.game.world().joints;
    if (joints.empty() || joints.back().id <= last_id) return;
    if (is_one_of(join.kind, {JointKind::Piston, JointKind::Gear, JointKind::Dynamo}))
        context.editor.selection = {.joint = joints.back().id};
    if (join.kind == JointKind::Dynamo) context.editor.choose_tool_with_hint(ToolId::Wire);
}

}  // namespace

bool operate_control(ToolContext& context, Point cell) {
    const Behavior behavior = context.game.material_at(cell).behavior;
    if (is_one_of(behavior, {Behavior::Switch, Behavior::Button}))
        context.game.act(Toggle{cell});
    else if (!select_joint_at(context, cell))
        return false;
    if (behavior == Behavior::Button)
        context.editor.toolbox.press(context, ToolId::Press, cell);
    else
        context.editor.toolbox.cancel_drag();
    return true;
}

void hold_button(ToolContext& context, const Gesture& drag) {
    if (context.game.material_at(drag.from()).behavior == Behavior::Button)
        context.game.continue_action(Toggle{drag.from()});
}

void make_joint(ToolContext& context, const Gesture& drag, JointKind kind) {
    if (drag.is_click() && select_joint_at(context, drag.to())) return;
    Join join{kind, drag.from(), drag.to(), usual_settings(kind)};
    if (kind == JointKind::Motor && drag.shift) join.settings.speed = -join.settings.speed;
    if (kind == JointKind::Gear && drag.is_click())
        return context.notices.show_info("Drag from one pinned body to another.");
    if (kind == JointKind::Piston) {
        if (drag.is_click())
            return context.notices.show_info("Drag from a body to where the piston should take it.");
        // A drag that is almost horizontal or vertical is snapped to that axis, because a lift that leans would
        // jam in its shaft.
        constexpr int steepest = 8;
        Point stroke = drag.to() - drag.from();
        if (std::abs(stroke.x) * steepest < std::abs(stroke.y)) stroke.x = 0;
        if (std::abs(stroke.y) * steepest < std::abs(stroke.x)) stroke.y = 0;
        join.second = join.first;
        join.axis = to_vec(stroke) * (1 / length(to_vec(stroke)));
        join.settings.limits = {0, std::min(length(to_vec(stroke)), JointSettings::farthest_limit)};
    }
    add_joint(context, join);
}

void make_belt(ToolContext& context, const Gesture& drag) {
    const World& world = context.game.world();
    const Anchor first = world.anchor_at(drag.from());
    const Anchor second = anchor_at(world, world, drag.to(), first.body);
    // A drag that does not link two bodies makes nothing, and gets the same answer as with the gear tool.
    if (drag.is_click() || !first.on_body() || !second.on_body())
        return make_joint(context, drag, JointKind::Gear);
    add_joint(context,
              {JointKind::Gear, drag.from(), drag.to(), {.ratio = world.ratio_of_radii(first, second)}});
}

void wire_joint(ToolContext& context, const Gesture& drag) {
    const std::optional<Point> cell = conductor_near(context, drag.to());
    if (!cell) return context.notices.show_info("Nothing there carries a signal. Click a wire, or press Esc.");
    context.game.act(Rewire{context.editor.selection.joint, cell});
    context.editor.toolbox.chosen = ToolId::Paint;
}

void mount_joint(ToolContext& context, const Gesture& drag) {
    context.game.act(Remount{context.editor.selection.joint, drag.to()});
    context.editor.toolbox.chosen = ToolId::Paint;
}

void select_body(ToolContext& context, const Gesture& drag) {
    if (select_joint_at(context, drag.to())) return context.editor.toolbox.cancel_drag();
    const Body* body = context.game.world().find_body(context.game.world().anchor_at(drag.to()).body);
    context.editor.selection = {.body = body != nullptr ? body->id : 0};
    context.editor.selection.refresh(context.game.world());
    if (body == nullptr) return context.editor.toolbox.cancel_drag();
    context.game.begin_action();
    context.editor.toolbox.note_pose(body->center_in_world(), body->motion.angle);
}

void arrange_body(ToolContext& context, const Gesture& drag) {
    if (drag.path.size() < 2 || !drag.pose ||
        std::ranges::all_of(drag.path, [&](Point cell) { return cell == drag.from(); }))
        return;
    const auto [center, angle] = *drag.pose;
    const Vec2 from = center_of(drag.from()) - center;
    const Vec2 to = center_of(drag.to()) - center;
    if (drag.shift)
        context.game.continue_action(
            Arrange{context.editor.selection.body, center, angle + std::atan2(cross(from, to), dot(from, to))});
    else
        context.game.continue_action(Arrange{context.editor.selection.body, center + to - from, angle});
}

}  // namespace scree
