#include "app/panels/canvas.hpp"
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

void color_footing(const Canvas& canvas, const Raster<Footing>& footing, Point corner) {
    for (int y = 0; y < footing.size().y; ++y) {
        for (int first = 0, end = 1; first < footing.size().x; ++end) {
            const Footing kind = footing[{first, y}];
            if (end < footing.size().x && footing[{end, y}] == kind) continue;
            if (kind != Footing::None)
                canvas.box(Rect::sized(corner + Point{first, y}, {end - first, 1}),
                           footing_colors[static_cast<std::size_t>(kind)]);
            first = end;
        }
    }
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
    if (world.grip) canvas.line(world.position_of(world.grip->hold), world.grip->target, accent_color, 2);
}

void draw_grounding(const Gui& gui, Session& session, const Room& room) {
    const Canvas canvas(gui, session.camera);
    const Bodies& bodies = session.sandbox().bodies();
    const Rect visible = session.camera.visible_cells();
    const bool legible = session.camera.pixels_per_cell() >= 0.75F;
    if (legible && !visible.empty()) color_footing(canvas, bodies.footing(visible), visible.corner());
    for (const Segment& segment : bodies.colliders(visible))
        canvas.line(segment.from, segment.to, IM_COL32(255, 255, 255, 230));

    Gui::begin_overlay("grounding", Vec2{room.first.x + gui.scaled(12), room.last.y - gui.scaled(12)}, {0, 1});
    if (!legible) dim_text("Zoom in to see:");
    for (std::size_t kind = 1; kind < footing_names.size(); ++kind) {
        ImGui::PushStyleColor(ImGuiCol_Text, footing_colors[kind] | IM_COL32_A_MASK);
        text(footing_names[kind]);
        ImGui::PopStyleColor();
        ImGui::SameLine(0, gui.scaled(14));
    }
    text("colliders");
    ImGui::End();
}

}  // namespace scree
