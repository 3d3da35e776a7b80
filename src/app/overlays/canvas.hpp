#pragma once

#include <span>
#include "app/window/gui.hpp"
#include "scree/base/raster.hpp"
#include "scree/render/camera.hpp"

namespace scree {

/// A drawing surface that lies over the world and under the panels. Its coordinates are in cells.
class Canvas {
public:
    /// All that is drawn is shifted by `origin`.
    Canvas(const Gui& gui, const Camera& camera, Vec2 origin = {})
        : gui_(gui), camera_(camera), origin_(origin), list_(*ImGui::GetBackgroundDrawList()) {}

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

    /// Draws some cells, as one box for each run of neighbors in a row.
    void cells(std::span<const Point> cells, ImU32 color) const {
        for (std::size_t first = 0, end = 1; first < cells.size(); first = end++) {
            while (end < cells.size() && cells[end] == cells[end - 1] + Point{1, 0}) ++end;
            box(Rect::sized(cells[first], {static_cast<int>(end - first), 1}), color);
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
    /// Draws a short text on a dark plate. `pivot` is the point of the plate that goes at `place`, as fractions
    /// of its size.
    void tag(Vec2 place, const std::string& text, Vec2 pivot = {0.5F, 0.5F}, float font_scale = 1) const {
        const float font_size = ImGui::GetFontSize() * font_scale;
        const Vec2 pad{font_size * 0.3F, font_size * 0.08F};
        const Vec2 size = vec(ImGui::GetFont()->CalcTextSizeA(font_size, FLT_MAX, 0, text.c_str())) + pad * 2;
        const Vec2 corner = kept_in_view(vec(at(place)) - Vec2{size.x * pivot.x, size.y * pivot.y}, size);
        list_.AddRectFilled(im(corner), im(corner + size), IM_COL32(14, 16, 22, 200), pad.x);
        list_.AddText(nullptr, font_size, im(corner + pad), IM_COL32_WHITE, text.c_str());
    }
    void disc(Vec2 center, float radius, ImU32 color) const {
        list_.AddCircleFilled(at(center), span(radius), color);
    }
    void bar(Vec2 from, Vec2 to, float cells_wide, ImU32 color) const {
        list_.AddLine(at(from), at(to), color, span(cells_wide));
    }

    /// The place of a point of the world, in ImGui's units.
    ImVec2 at(Vec2 cell) const { return im(gui_.from_pixels(camera_.to_pixel(cell + origin_))); }
    /// Returns the nearest corner at which a box lies wholly in view. Both are in ImGui's units.
    Vec2 kept_in_view(Vec2 corner, Vec2 size) const {
        const Vec2 margin{gui_.scaled(2), gui_.scaled(2)};
        const Vec2 first = vec(list_.GetClipRectMin()) + margin;
        const Vec2 last = vec(list_.GetClipRectMax()) - margin - size;
        return {std::round(std::max(first.x, std::min(corner.x, last.x))),
                std::round(std::max(first.y, std::min(corner.y, last.y)))};
    }

private:
    float span(float cells) const { return gui_.from_pixels({cells * camera_.pixels_per_cell(), 0}).x; }

    const Gui& gui_;
    const Camera& camera_;
    Vec2 origin_;
    ImDrawList& list_;
};

}  // namespace scree
