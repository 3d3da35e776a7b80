#pragma once

#include "app/window/gui.hpp"
#include "scree/base/raster.hpp"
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
    void frame(Rect cells, ImU32 color, float width = 1) const {
        list_.AddRect(at(to_vec(cells.corner())), at(to_vec({cells.right, cells.bottom})), color, 0, 0,
                      gui_.scaled(width));
    }
    void label(Vec2 corner, std::string_view text, ImU32 color) const {
        list_.AddText(at(corner), color, text.data(), text.data() + text.size());
    }
    void image(ImTextureID id, Rect cells, ImU32 tint) const {
        list_.AddImage(id, at(to_vec(cells.corner())), at(to_vec({cells.right, cells.bottom})), {0, 0}, {1, 1},
                       tint);
    }
    /// A box for each stretch of one value in a row.
    template <class Value, class ColorOf>
    void runs(const Raster<Value>& raster, Point corner, ColorOf color_of) const {
        for (int y = 0; y < raster.size().y; ++y) {
            for (int first = 0, end = 1; first < raster.size().x; first = end++) {
                while (end < raster.size().x && raster[{end, y}] == raster[{first, y}]) ++end;
                box(Rect::sized(corner + Point{first, y}, {end - first, 1}), color_of(raster[{first, y}]));
            }
        }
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
