#include "app/tools/machine_tools.hpp"

#include <cmath>

#include "app/editing/joint_handles.hpp"
#include "app/tools/tool_context.hpp"

namespace scree {
namespace {

/// Returns the id of the joint that is nearest to a cell, or 0 if none is close enough.
int joint_at(const ToolContext& context, Point cell) {
    const World& world = context.game.world();
    float nearest = context.for_shapes().tolerance();
    int found = 0;
    for (const Joint& joint : world.joints) {
        for (const Vec2 mark : handles_of(world, joint)) {
            if (length(mark - center_of(cell)) > nearest) continue;
            nearest = length(mark - center_of(cell));
            found = joint.id;
        }
    }
    return found;
}

/// Selects the joint at a cell, and returns whether there is one.
bool select_joint_at(ToolContext& context, Point cell) {
    const int found = joint_at(context, cell);
    if (found != 0) context.editor.selection = {.joint = found};
    return found != 0;
}

/// Returns a cell of the body that lies under the body at `cell`, as a chassis does under its wheel, or `cell`
/// itself if there is none. Either the two overlap, or the upper one sits in a notch of the lower one.
Point cell_of_body_under(const World& world, Point cell) {
    const Body* upper = world.find_body(world.anchor_at(cell).body);
    if (upper == nullptr || anchor_at(world, world, cell, upper->id).on_body()) return cell;
    // A resting body may sink a cell into its neighbor, so an overlap counts only if it is deeper than that.
    const auto is_inside = [&](Point place) {
        return std::ranges::all_of(eight_neighbors, [&](Point step) { return upper->covers(place + step); });
    };
    const auto is_beside = [&](Point place) {
        return std::ranges::any_of(eight_neighbors, [&](Point step) { return upper->covers(place + step); });
    };
    std::vector<Point> shared;
    for (const Body& lower : world.bodies) {
        // Only an older body can lie under this one. A rod that was drawn onto a flywheel is no chassis.
        if (lower.id >= upper->id) continue;
        const bool surrounds_cell = lower.footprint.grown(1).contains(cell);
        lower.footprint.clipped_to(upper->footprint.grown(1)).for_each([&](Point place) {
            if (lower.covers(place) && (surrounds_cell ? is_beside(place) : is_inside(place)))
                shared.push_back(place);
        });
    }
    return shared.empty()
               ? cell
               : std::ranges::min(shared, {}, [&](Point place) { return length(to_vec(place - cell)); });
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

/// Adds a joint's mirror images to the action that made it, wherever they find a body.
void add_mirror_images(ToolContext& context, const Join& join) {
    std::vector<Point> places{join.first};
    for (const Reflection& reflect : context.editor.guides.reflections(context.game.world().grid.size())) {
        Join image = join;
        image.first = reflect(join.first);
        image.second = reflect(join.second);
        image.axis = {reflect.flips_x ? -join.axis.x : join.axis.x,
                      reflect.flips_y ? -join.axis.y : join.axis.y};
        if (is_hinge(join.kind) && reflect.flips_x != reflect.flips_y)
            image.settings.speed = -join.settings.speed;
        // A joint on the mirror's axis is its own image. A second axle beside it would lock the wheel.
        const auto is_near = [&](Point place) {
            return length(to_vec(place - image.first)) <= context.for_shapes().tolerance();
        };
        const World& world = context.game.world();
        if (std::ranges::any_of(places, is_near) ||
            !(world.anchor_at(image.first).on_body() || world.anchor_at(image.second).on_body()))
            continue;
        places.push_back(image.first);
        context.game.continue_action(image);
    }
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
    add_mirror_images(context, join);
}

}  // namespace

bool press_control(ToolContext& context, Point cell) {
    const Behavior behavior = context.game.material_at(cell).behavior;
    if (!is_one_of(behavior, {Behavior::Switch, Behavior::Button}) && joint_at(context, cell) == 0)
        return false;
    if (behavior == Behavior::Button) context.game.act(Toggle{cell});
    context.editor.toolbox.hand_over(ToolId::Press);
    return true;
}

void release_control(ToolContext& context, const Gesture& drag) {
    const Behavior behavior = context.game.material_at(drag.from()).behavior;
    if (behavior == Behavior::Switch)
        context.game.act(Toggle{drag.from()});
    else if (behavior != Behavior::Button)
        select_joint_at(context, drag.from());
}

void hold_button(ToolContext& context, const Gesture& drag) {
    if (context.game.material_at(drag.from()).behavior == Behavior::Button)
        context.game.continue_action(Toggle{drag.from()});
}

void make_joint(ToolContext& context, const Gesture& drag, JointKind kind) {
    if (drag.is_click() && select_joint_at(context, drag.to())) return;
    Join join{kind, drag.from(), drag.to(), usual_settings(kind)};
    if (drag.is_click() && (is_hinge(kind) || kind == JointKind::Weld))
        join.second = cell_of_body_under(context.game.world(), drag.from());
    if (kind == JointKind::Motor && drag.shift) join.settings.speed = -join.settings.speed;
    if (kind == JointKind::Gear && drag.is_click())
        return context.notices.show_info("Drag from one pinned body to another.");
    if (kind == JointKind::Piston) {
        if (drag.is_click())
            return context.notices.show_info("Drag from a body to where the piston should take it.");
        const Point stroke = drag.to() - drag.from();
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
    if (!cell) return context.notices.show_info("Nothing there carries a signal. Choose a wire.");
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
