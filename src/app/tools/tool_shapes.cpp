#include "app/tools/tool_shapes.hpp"

#include "scree/base/flood_fill.hpp"
#include "scree/game/lettering.hpp"

namespace scree::tool_shapes {
namespace {

int default_size(const Brush& brush) {
    return brush.radius + 3;
}

}  // namespace

Circle effect_circle(const Brush& brush, const Gesture& drag) {
    return {drag.to(), brush.radius + 2};
}
int blast_radius(const Brush& brush) {
    return 8 + 2 * std::min(brush.radius, 44);
}

Shapes tip(const ShapeContext& context, const Gesture& drag) {
    if (context.brush.tip == Tip::Square) return {Rect::sized(drag.to(), {1, 1}).grown(context.brush.radius)};
    return {Circle{drag.to(), context.brush.radius}};
}

Shapes line(const ShapeContext& context, const Gesture& drag) {
    return {context.brush.line(drag.from(), drag.to())};
}
Shapes rectangle(const ShapeContext& /*context*/, const Gesture& drag) {
    return {drag.box()};
}
Shapes ellipse(const ShapeContext& /*context*/, const Gesture& drag) {
    return {Ellipse{drag.box()}};
}
Shapes edges(const ShapeContext& /*context*/, const Gesture& drag) {
    Shapes shapes{Circle{drag.corners.empty() ? drag.from() : drag.corners.front(), 2},
                  Line{drag.from(), drag.to()}};
    for (std::size_t index = 1; index < drag.corners.size(); ++index)
        shapes.emplace_back(Line{drag.corners[index - 1], drag.corners[index]});
    return shapes;
}
Shapes effect_area(const ShapeContext& context, const Gesture& drag) {
    return {effect_circle(context.brush, drag)};
}
Shapes blast_area(const ShapeContext& context, const Gesture& drag) {
    return {Circle{drag.to(), blast_radius(context.brush)}};
}
Shapes connector(const ShapeContext& /*context*/, const Gesture& drag) {
    return {Line{drag.from(), drag.to()}, Circle{drag.from(), 1}, Circle{drag.to(), 1}};
}

/// The preview of a flood fill, by a scanline fill. To stay quick it covers only cells that are in view and
/// near the pointer.
Shapes flood_region(const ShapeContext& context, const Gesture& drag) {
    const Rect area =
        context.camera.visible_cells().clipped_to(Rect::sized(drag.to(), {1, 1}).grown(flood_preview_radius));
    if (!area.contains(drag.to())) return {};
    const Grid& grid = context.game.world().grid;
    const MaterialId old = grid.material(drag.to());
    auto region = std::make_shared<Bitmap>(area.size());
    const auto is_open = [&](Point cell) {
        return (*region)[cell - area.corner()] == 0 && grid.material(cell) == old;
    };
    const auto find = [&](Point cell, int end, bool wanted) {
        while (cell.x < end && is_open(cell) != wanted) ++cell.x;
        return cell.x;
    };
    scanline_fill(drag.to(), area, find, [&](Point cell, int end) {
        for (; cell.x < end; ++cell.x) (*region)[cell - area.corner()] = 1;
    });
    return {Stencil{area.corner(), region}};
}

Shapes words(const ShapeContext& context, const Gesture& drag) {
    const Brush& brush = context.brush;
    return {lettering(brush.words, drag.to() + above * (brush.text_height / 2), brush.text_height,
                      context.game.shown().grid.bounds())};
}

Shapes freehand(const ShapeContext& context, const Gesture& drag) {
    Shapes strokes;
    // A line one cell thick has diagonal steps, where it would fall apart.
    const int width = std::max(2, 2 * context.brush.radius + 1);
    for (std::size_t i = 0; i < drag.path.size(); ++i)
        strokes.emplace_back(Line{drag.path[i == 0 ? 0 : i - 1], drag.path[i], width});
    return strokes;
}

Shapes box(const ShapeContext& context, const Gesture& drag) {
    return {drag.is_click() ? Rect::sized(drag.from(), {}).grown(default_size(context.brush)) : drag.box()};
}

Shapes ball(const ShapeContext& context, const Gesture& drag) {
    return {Circle{drag.from(), drag.is_click() ? default_size(context.brush)
                                                : static_cast<int>(length(to_vec(drag.to() - drag.from())))}};
}

Shapes plank(const ShapeContext& context, const Gesture& drag) {
    const Point half{4 * default_size(context.brush), 0};
    return {drag.is_click() ? Line{drag.from() - half, drag.from() + half, 5}
                            : Line{drag.from(), drag.to(), 5}};
}

Shapes player_figure(const ShapeContext& /*context*/, const Gesture& drag) {
    return {Rect::sized(drag.to() + Point{-2, -6}, {5, 12})};
}

}  // namespace scree::tool_shapes
