#include "app/overlays/canvas.hpp"
#include "app/overlays/overlays.hpp"

namespace scree {

namespace {

constexpr ImU32 ghost_color = IM_COL32(235, 225, 205, 110);

/// Draws a light line over a dark one, so that it shows on any background.
template <class Draw>
void outline(Draw draw) {
    draw(IM_COL32(0, 0, 0, 110), 3.0F);
    draw(IM_COL32(255, 255, 255, 210), 1.0F);
}

void preview(const Canvas& canvas, Rect box) {
    outline([&](ImU32 color, float width) { canvas.frame(box, color, width); });
}

void preview(const Canvas& canvas, const Circle& ball) {
    outline([&](ImU32 color, float width) {
        canvas.ring(center_of(ball.center), static_cast<float>(ball.radius) + 0.5F, color, width);
    });
}

void preview(const Canvas& canvas, const Line& line) {
    const auto width = static_cast<float>(line.width);
    if (line.from != line.to) canvas.bar(center_of(line.from), center_of(line.to), width, ghost_color);
    for (const Point end : {line.from, line.to}) canvas.disc(center_of(end), width / 2, ghost_color);
}

void preview(const Canvas& canvas, const Ellipse& ellipse) {
    constexpr int sides = 64;
    const Vec2 half = to_vec(ellipse.box.size()) * 0.5F;
    const auto rim = [&](int side) {
        const Vec2 way = rotated({1, 0}, static_cast<float>(side) * 2 * std::numbers::pi_v<float> / sides);
        return to_vec(ellipse.box.corner()) + half + Vec2{way.x * half.x, way.y * half.y};
    };
    outline([&](ImU32 color, float width) {
        for (int side = 0; side < sides; ++side) canvas.line(rim(side), rim(side + 1), color, width);
    });
}

void preview(const Canvas& canvas, const Stencil& stencil) {
    canvas.runs(*stencil.bitmap, stencil.corner,
                [&](std::uint8_t value) { return value == stencil.value ? ghost_color : 0; });
}

}  // namespace

void Cursor::draw(const Gui& gui, std::optional<Point> cell) {
    const Canvas canvas(gui, camera_);
    const Toolbox& toolbox = editor_.toolbox;
    if (toolbox.chosen == ToolId::Select && !toolbox.active_tool() && !editor_.clipboard.selection.empty())
        canvas.frame(editor_.clipboard.selection, accent_color, 2);
    if (const auto events = atom_log_.events_until(game_.shown().tick); !events.empty())
        canvas.ring(center_of(events.back()->cell), 3, accent_color, 2);
    if (!cell) return;

    // Only the flood fill's preview reads the grid. During a tick its last shape is reused, so as not to wait.
    if (!game_.is_busy() || toolbox.active_tool().value_or(toolbox.chosen) != ToolId::Fill)
        shapes_ = toolbox.preview({editor_.brush, game_, camera_}, *cell);
    for (const Shape& shape : shapes_) std::visit([&](const auto& each) { preview(canvas, each); }, shape);
    if (toolbox.chosen != ToolId::Paste || !editor_.clipboard.clip()) return;
    constexpr Point largest_preview{1024, 1024};
    if (std::exchange(clip_, editor_.clipboard.clip()) != editor_.clipboard.clip() || !clip_image_)
        clip_image_.emplace(view_of(*clip_, largest_preview));
    canvas.image(clip_image_->id(), editor_.clipboard.area_at(*cell), IM_COL32(255, 255, 255, 190));
    preview(canvas, editor_.clipboard.area_at(*cell));
}

}  // namespace scree
