#include "app/panels/panels.hpp"

namespace scree {

void draw_brush_outline(const Gui& gui, const Session& session, Point cell) {
    const Vec2 middle = center_of(cell);
    const Vec2 center = gui.from_pixels(session.camera.to_pixel(middle));
    const Vec2 rim = gui.from_pixels(
        session.camera.to_pixel(middle + Vec2{static_cast<float>(session.brush.radius) + 0.5F, 0}));
    // Light on dark, so that it shows on snow as on coal.
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddCircle(im(center), rim.x - center.x, IM_COL32(0, 0, 0, 110), 0, gui.scaled(3));
    canvas.AddCircle(im(center), rim.x - center.x, IM_COL32(255, 255, 255, 210), 0, gui.scaled(1));
}

}  // namespace scree
