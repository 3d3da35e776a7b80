#include "app/editing/joint_handles.hpp"
#include "app/overlays/canvas.hpp"
#include "app/overlays/overlays.hpp"
#include "scree/world/joint_picture.hpp"

namespace scree {
namespace {

constexpr ImU32 steel_color = IM_COL32(165, 172, 186, 255);
/// The colors of the grounding overlay, in the order of `Footing`.
constexpr std::array<ImU32, 4> footing_colors{0, IM_COL32(255, 80, 80, 200), IM_COL32(255, 225, 60, 230),
                                              IM_COL32(60, 200, 110, 130)};
constexpr std::array<const char*, 4> footing_names{"", "loose", "semi-grounded", "grounded"};

/// Draws the symbol of a fixed support, as in an engineering drawing: a triangle that stands on hatched ground.
void draw_ground_symbol(const Canvas& canvas, Vec2 apex) {
    constexpr float height = 4.2F;
    constexpr ImU32 shadow = IM_COL32(20, 22, 28, 200);
    const auto at = [&](float across, float down) { return apex + Vec2{across, down} * height; };
    for (const auto& [color, width] : {std::pair{shadow, 1.2F}, std::pair{steel_color, 0.55F}}) {
        for (const float side : {-0.65F, 0.65F}) canvas.bar(apex, at(side, 1), width, color);
        canvas.bar(at(-1, 1), at(1, 1), width, color);
        for (const float across : {-0.6F, 0.1F, 0.8F})
            canvas.bar(at(across, 1), at(across - 0.35F, 1.4F), width, color);
    }
}

/// Draws the marks that help to edit a joint. The joint itself is a part of the world's picture.
void draw_marks(const Canvas& canvas, const BodyState& world, const Joint& joint) {
    const auto [first, base] = handles_of(world, joint);
    if (!joint.second.on_body()) draw_ground_symbol(canvas, base);
    if (joint.kind == JointKind::Gear) canvas.ring(first, 1.5F, IM_COL32(225, 185, 95, 160));
}

/// Draws a faint rail along the travel of a piston.
void draw_travel(const Canvas& canvas, const BodyState& world, const Joint& piston) {
    const auto [low, high] = piston.settings.limits.value();
    const auto along = [&](float cells) { return world.base_of(piston) + world.axis_of(piston) * cells; };
    canvas.bar(along(low), along(high), 0.5F, IM_COL32(215, 220, 230, 60));
}

void draw_wire(const Canvas& canvas, const World& world, const Joint& joint, bool is_selected) {
    if (!joint.wire) return;
    const ImU32 color = world.is_live(*joint.wire) ? IM_COL32(150, 225, 255, 190)
                                                   : IM_COL32(150, 160, 185, is_selected ? 190 : 70);
    canvas.line(world.position_of(*joint.wire), handles_of(world, joint)[1], color);
    canvas.ring(world.position_of(*joint.wire), 1.2F, color);
}

/// An open door's atoms are out of the grid, so they are drawn faintly to show where the door will close.
void draw_open_doors(const Canvas& canvas, const World& world, Rect visible) {
    std::vector<Point> cells;
    for (const PlacedAtom& door : world.open_doors)
        if (visible.contains(door.cell)) cells.push_back(door.cell);
    canvas.cells(cells, IM_COL32(150, 225, 255, 45));
}

}  // namespace

void draw_joint_marks(const Gui& gui, const Camera& camera, const World& world, const Selection& selection) {
    const Canvas canvas(gui, camera);
    draw_open_doors(canvas, world, camera.visible_cells());
    for (const Joint& joint : world.joints) {
        draw_wire(canvas, world, joint, joint.id == selection.joint);
        draw_marks(canvas, world, joint);
        if (joint.kind == JointKind::Piston) draw_travel(canvas, world, joint);
        if (joint.id == selection.joint) canvas.ring(handles_of(world, joint)[0], 3.5F, accent_color, 2);
    }
    if (const Body* body = world.find_body(selection.body))
        canvas.frame(body->footprint.grown(1), accent_color, 2);
    for (const Person& person : world.people)
        if (person.grip)
            canvas.line(world.position_of(person.grip->anchor), person.grip->target, accent_color, 2);
}

void draw_joints(const Gui& gui, const Camera& camera, const Clip& clip, Point corner) {
    if (clip.joints.empty()) return;
    const Canvas canvas(gui, camera, to_vec(corner));
    const BodyState rigid{.bodies = clip.bodies, .joints = clip.joints};
    const Rect visible = camera.visible_cells();
    paint_joints(rigid, Rect::sized(visible.corner() - corner, visible.size()),
                 [&](Point cell, Color color) { canvas.box(Rect::sized(cell, {1, 1}), im(color)); });
    for (const Joint& joint : rigid.joints) draw_marks(canvas, rigid, joint);
}

void draw_grounding(const Gui& gui, const Camera& camera, const Bodies& bodies, const FreeArea& space) {
    const Canvas canvas(gui, camera);
    const Rect visible = camera.visible_cells();
    const bool legible = camera.pixels_per_cell() >= 0.75F;
    if (legible && !visible.empty())
        canvas.runs(bodies.footing(visible), visible.corner(),
                    [](Footing kind) { return footing_colors[static_cast<std::size_t>(kind)]; });
    for (const Segment& segment : bodies.colliders(visible))
        canvas.line(segment.from, segment.to, IM_COL32(255, 255, 255, 230));

    Gui::begin_overlay("grounding", Vec2{space.first.x + gui.scaled(12), space.last.y - gui.scaled(12)},
                       {0, 1});
    if (!legible) dim_text("Zoom in to see:");
    for (std::size_t kind = 1; kind < footing_names.size(); ++kind) {
        colored_text(footing_names[kind], footing_colors[kind] | IM_COL32_A_MASK);
        ImGui::SameLine(0, gui.scaled(14));
    }
    text("colliders");
    ImGui::End();
}

}  // namespace scree
