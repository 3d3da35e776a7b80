#include "app/overlays/canvas.hpp"
#include "app/panels/panels.hpp"

namespace scree {
namespace {

constexpr ImU32 rope_color = IM_COL32(205, 180, 130, 255);
/// In the order of `Footing`.
constexpr std::array<ImU32, 4> footing_colors{0, IM_COL32(255, 80, 80, 200), IM_COL32(255, 225, 60, 230),
                                              IM_COL32(60, 200, 110, 130)};
constexpr std::array<const char*, 4> footing_names{"", "loose", "semi-grounded", "grounded"};

/// A slack rope hangs as a parabola of about its length.
void draw_rope(const Canvas& canvas, Vec2 from, Vec2 to, float rope_length) {
    constexpr int links = 16;
    const float gap = length(to - from);
    const float sag = std::sqrt(std::max(0.0F, rope_length * rope_length - gap * gap)) * 0.45F;
    const auto point = [&](int link) {
        const float along = static_cast<float>(link) / links;
        return from + (to - from) * along + Vec2{0, 4 * sag * along * (1 - along)};
    };
    for (int link = 0; link < links; ++link) canvas.bar(point(link), point(link + 1), 0.8F, rope_color);
}

}  // namespace

void draw_joints(const Gui& gui, const Session& session) {
    const Canvas canvas(gui, session.camera);
    const World& world = session.world();
    for (const Joint& joint : world.joints) {
        const Vec2 first = world.position_of(joint.first);
        if (joint.kind == JointKind::Rope) {
            draw_rope(canvas, first, world.position_of(joint.second), joint.length);
            canvas.disc(world.position_of(joint.second), 1.1F, rope_color);
        }
        canvas.disc(first, 1.8F, IM_COL32(20, 22, 28, 255));
        canvas.disc(first, 1.1F, joint.kind == JointKind::Motor ? accent_color : IM_COL32(215, 220, 230, 255));
    }
    if (world.grip) canvas.line(world.position_of(world.grip->anchor), world.grip->target, accent_color, 2);
}

void draw_grounding(const Gui& gui, const Session& session, const FreeArea& space) {
    const Canvas canvas(gui, session.camera);
    const Bodies& bodies = session.game.timeline().sandbox().bodies();
    const Rect visible = session.camera.visible_cells();
    const bool legible = session.camera.pixels_per_cell() >= 0.75F;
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
