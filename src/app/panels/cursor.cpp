#include "app/panels/canvas.hpp"
#include "app/panels/panels.hpp"

namespace scree {
namespace {

constexpr ImU32 preview_color = IM_COL32(168, 150, 120, 255);

void preview(const Canvas& canvas, Rect box) {
    canvas.frame(box, preview_color);
}

void preview(const Canvas& canvas, const Circle& ball) {
    canvas.ring(center_of(ball.center), static_cast<float>(ball.radius) + 0.5F, preview_color);
}

void preview(const Canvas& canvas, const Line& line) {
    const auto width = static_cast<float>(line.width);
    canvas.bar(center_of(line.from), center_of(line.to), width, preview_color);
    for (const Point end : {line.from, line.to}) canvas.disc(center_of(end), width / 2, preview_color);
}

}  // namespace

void draw_cursor(const Gui& gui, const Session& session, Point cell) {
    const Canvas canvas(gui, session.camera);
    const Toolbox& toolbox = session.toolbox;
    for (const Shape& shape : toolbox.shapes(session.brush, cell))
        std::visit([&](const auto& each) { preview(canvas, each); }, shape);
    const bool joins = toolbox.tool >= Tool::Pin && toolbox.tool <= Tool::Rope;
    if (joins && !toolbox.path().empty())
        canvas.line(center_of(toolbox.path().front()), center_of(cell), accent_color, 2);

    const bool brushes = toolbox.tool <= Tool::Body || session.brush.is_down();
    const float radius = brushes ? static_cast<float>(session.brush.radius) + 0.5F : 1;
    // Light on dark, so that it shows on snow as on coal.
    canvas.ring(center_of(cell), radius, IM_COL32(0, 0, 0, 110), 3);
    canvas.ring(center_of(cell), radius, IM_COL32(255, 255, 255, 210));
}

}  // namespace scree
