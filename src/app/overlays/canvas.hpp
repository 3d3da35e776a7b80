#pragma once

#include "app/window/gui.hpp"
#include "scree/base/raster.hpp"
#include "scree/render/camera.hpp"

namespace scree {

/// A drawing surface that lies over the world and under the panels. Its coordinates are in cells.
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
    /// Draws a raster, as one box for each run of equal values in a row.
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
    void hatch(Rect cells, ImU32 color) const {
        const ImVec2 first = at(to_vec(cells.corner()));
        const ImVec2 last = at(to_vec({cells.right, cells.bottom}));
        list_.PushClipRect(first, last, true);
        // Only the visible lines are drawn, because a zoomed area may be far larger than the window.
        const ImVec2 low = list_.GetClipRectMin();
        const ImVec2 high = list_.GetClipRectMax();
        const float gap = gui_.scaled(12);
        for (int line = static_cast<int>((low.x + low.y) / gap);
             static_cast<float>(line) * gap < high.x + high.y; ++line) {
            const float sum = static_cast<float>(line) * gap;
            list_.AddLine({sum - low.y, low.y}, {sum - high.y, high.y}, color, gui_.scaled(1));
        }
        list_.PopClipRect();
    }
    /// Draws text on a board that is centered on a point.
    void sign_board(Vec2 middle, const std::string& text) const {
        const float wrap = gui_.scaled(220);
        const Vec2 size = vec(ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap));
        const Vec2 corner = to_vec(cell_at(vec(at(middle)) - size * 0.5F));
        const Vec2 pad{gui_.scaled(8), gui_.scaled(5)};
        list_.AddRectFilled(im(corner - pad), im(corner + size + pad), IM_COL32(52, 42, 30, 215), pad.y);
        list_.AddText(nullptr, 0, im(corner), IM_COL32(245, 230, 200, 255), text.c_str(), nullptr, wrap);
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
