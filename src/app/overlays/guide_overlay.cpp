#include "app/overlays/canvas.hpp"
#include "app/overlays/overlays.hpp"

namespace scree {

void draw_guides(const Gui& gui, const Camera& camera, const Guides& guides, Point world_size) {
    const Canvas canvas(gui, camera);
    const Rect visible = camera.visible_cells();
    const auto upright = [&](int x, ImU32 color) {
        canvas.line(to_vec({x, visible.top}), to_vec({x, visible.bottom}), color);
    };
    const auto level = [&](int y, ImU32 color) {
        canvas.line(to_vec({visible.left, y}), to_vec({visible.right, y}), color);
    };

    if (guides.grid != 0) {
        // Lines that would be too close together to tell apart are left out.
        int step = guides.grid;
        while (static_cast<float>(step) * camera.pixels_per_cell() < gui.pixels(6)) step *= 2;
        const auto color_at = [&](int place) {
            return IM_COL32(255, 255, 255, place % (4 * step) == 0 ? 46 : 20);
        };
        for (int x = visible.left / step * step; x <= visible.right; x += step) upright(x, color_at(x));
        for (int y = visible.top / step * step; y <= visible.bottom; y += step) level(y, color_at(y));
    }
    constexpr ImU32 axis_color = IM_COL32(150, 225, 255, 170);
    if (guides.mirrors_x()) upright(guides.axis_in(world_size).x, axis_color);
    if (guides.mirrors_y()) level(guides.axis_in(world_size).y, axis_color);
}

}  // namespace scree
