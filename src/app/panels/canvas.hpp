#pragma once

#include "app/gui.hpp"
#include "scree/render/camera.hpp"

namespace scree {

/// Draws over the world, and under the panels, in cells.
class Canvas {
public:
    Canvas(const Gui& gui, const Camera& camera)
        : gui_(gui), camera_(camera), list_(*ImGui::GetBackgroundDrawList()) {}

    /// Widths are in pixels of an ordinary display.
    void line(Vec2 from, Vec2 to, ImU32 color, float width = 1) const {
        list_.AddLine(at(from), at(to), color, gui_.scaled(width));
    }
    void ring(Vec2 center, float radius, ImU32 color, float width = 1) const {
        list_.AddCircle(at(center), span(radius), color, 0, gui_.scaled(width));
    }
    void frame(Rect cells, ImU32 color) const {
        list_.AddRect(at(to_vec(cells.corner())), at(to_vec({cells.right, cells.bottom})), color);
    }

    void box(Rect cells, ImU32 color) const {
        list_.AddRectFilled(at(to_vec(cells.corner())), at(to_vec({cells.right, cells.bottom})), color);
    }
    void disc(Vec2 center, float radius, ImU32 color) const {
        list_.AddCircleFilled(at(center), span(radius), color);
    }
    void bar(Vec2 from, Vec2 to, float cells_wide, ImU32 color) const {
        list_.AddLine(at(from), at(to), color, span(cells_wide));
    }

private:
    ImVec2 at(Vec2 cell) const { return im(gui_.from_pixels(camera_.to_pixel(cell))); }
    float span(float cells) const { return gui_.from_pixels({cells * camera_.pixels_per_cell(), 0}).x; }

    const Gui& gui_;
    const Camera& camera_;
    ImDrawList& list_;
};

}  // namespace scree
