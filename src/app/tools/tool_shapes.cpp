#include "app/tools/tool_shapes.hpp"

#include "app/session/session.hpp"
#include "scree/files/scenes/lettering.hpp"

namespace scree::tool_shapes {
namespace {

int default_size(const Session& session) {
    return session.brush.radius + 3;
}

}  // namespace

Circle effect_circle(const Session& session, const Gesture& drag) {
    return {drag.to(), session.brush.radius + 2};
}
int blast_radius(const Session& session) {
    return 8 + 2 * std::min(session.brush.radius, 44);
}

Shapes tip(const Session& session, const Gesture& drag) {
    if (session.brush.tip == Tip::Square) return {Rect::sized(drag.to(), {1, 1}).grown(session.brush.radius)};
    return {Circle{drag.to(), session.brush.radius}};
}

Shapes line(const Session& session, const Gesture& drag) {
    return {session.brush.line(drag.from(), drag.to())};
}
Shapes rectangle(const Session& /*session*/, const Gesture& drag) {
    return {drag.box()};
}
Shapes ellipse(const Session& /*session*/, const Gesture& drag) {
    return {Ellipse{drag.box()}};
}
Shapes effect_area(const Session& session, const Gesture& drag) {
    return {effect_circle(session, drag)};
}
Shapes blast_area(const Session& session, const Gesture& drag) {
    return {Circle{drag.to(), blast_radius(session)}};
}
Shapes connector(const Session& /*session*/, const Gesture& drag) {
    return {Line{drag.from(), drag.to()}};
}

/// Only what is in view, and no more than is quick to find.
Shapes flood_region(const Session& session, const Gesture& drag) {
    const Rect area =
        session.camera.visible_cells().clipped_to(Rect::sized(drag.to(), {1, 1}).grown(flood_preview_radius));
    if (!area.contains(drag.to())) return {};
    const Grid& grid = session.world().grid;
    const MaterialId old = grid.material(drag.to());
    auto region = std::make_shared<Bitmap>(area.size());
    const auto is_open = [&](Point cell) {
        return area.contains(cell) && (*region)[cell - area.corner()] == 0 && grid.material(cell) == old;
    };
    for (std::vector<Point> pending{drag.to()}; !pending.empty();) {
        Point cell = pending.back();
        pending.pop_back();
        while (is_open(cell) && is_open(cell - Point{1, 0})) --cell.x;
        for (const int start = cell.x; is_open(cell); ++cell.x) {
            (*region)[cell - area.corner()] = 1;
            for (const Point way : {above, below})
                if (is_open(cell + way) && (cell.x == start || !is_open(cell + way - Point{1, 0})))
                    pending.push_back(cell + way);
        }
    }
    return {Stencil{area.corner(), region}};
}

Shapes words(const Session& session, const Gesture& drag) {
    const Brush& brush = session.brush;
    return {lettering(brush.words, drag.to() + above * (brush.text_height / 2), brush.text_height,
                      session.shown().grid.bounds())};
}

Shapes freehand(const Session& session, const Gesture& drag) {
    Shapes strokes;
    // A line one cell thick has diagonal steps, where it would fall apart.
    const int width = std::max(2, 2 * session.brush.radius + 1);
    for (std::size_t i = 0; i < drag.path.size(); ++i)
        strokes.emplace_back(Line{drag.path[i == 0 ? 0 : i - 1], drag.path[i], width});
    return strokes;
}

Shapes box(const Session& session, const Gesture& drag) {
    return {drag.is_click() ? Rect::sized(drag.from(), {}).grown(default_size(session)) : drag.box()};
}

Shapes ball(const Session& session, const Gesture& drag) {
    return {Circle{drag.from(), drag.is_click() ? default_size(session)
                                                : static_cast<int>(length(to_vec(drag.to() - drag.from())))}};
}

Shapes plank(const Session& session, const Gesture& drag) {
    const Point half{4 * default_size(session), 0};
    return {drag.is_click() ? Line{drag.from() - half, drag.from() + half, 5}
                            : Line{drag.from(), drag.to(), 5}};
}

Shapes player_figure(const Session& /*session*/, const Gesture& drag) {
    return {Rect::sized(drag.to() + Point{-2, -6}, {5, 12})};
}

}  // namespace scree::tool_shapes
