#include "app/tools/drawing_tools.hpp"

#include "app/tools/machine_tools.hpp"

namespace scree::drawing_tools {
namespace {

/// Bodies are made of this while the brush holds something that is not solid.
constexpr std::string_view usual_solid = "wood";

std::vector<Reflection> reflections(const ToolContext& context) {
    return context.editor.guides.reflections(context.game.world().grid.size());
}

/// Adds a draw and its mirror images to the action that is under way.
void draw_mirrored(ToolContext& context, Draw draw) {
    const std::vector<Patch> patches = std::exchange(draw.patches, {});
    for (const Reflection& reflect : reflections(context))
        for (const Patch& patch : patches) {
            const MaterialRef& image = context.game.catalogue().require(patch.material, {}).mirror_image;
            draw.patches.push_back(
                {reflect.flips_x && image.named() ? image.name : patch.material, reflect(patch.shape)});
        }
    context.game.continue_action(std::move(draw));
}

/// Returns whether the brush pours a stream in each tick, in place of drawing strokes as the pointer moves.
bool is_streaming(const ToolContext& context) {
    return !context.game.paused && context.editor.brush.streams(context.game.catalogue());
}

void pour_along(ToolContext& context, std::span<const Point> path) {
    if (const std::optional<Draw> draw = context.editor.brush.pour(path, context.game.catalogue()))
        draw_mirrored(context, *draw);
}

void begin_stroke(ToolContext& context, Point from, Point to) {
    const Challenge& challenge = context.game.world().challenge;
    if (challenge.binds_player() && challenge.is_locked(to)) context.notices.show_info("That area is locked.");
    context.game.begin_action();
    draw_mirrored(context, context.editor.brush.stroke(from, to, context.game.catalogue()));
    context.hints.mark_used(Hint::Paint);
}

Draw bodies_draw(ToolContext& context) {
    const Catalogue& materials = context.game.catalogue();
    const Brush& brush = context.editor.brush;
    const bool keeps_material =
        materials.require(brush.material, {}).is_solid() || materials.find(usual_solid) == nullptr;
    if (context.game.world().bodies.size() >= most_bodies)
        context.notices.show_info("The world has all the bodies that it can hold, so this one stays fixed.");
    return {.patches = {{keeps_material ? brush.material : std::string(usual_solid)}},
            .color = brush.paint(),
            .body = BodyOptions{.overlaps = true}};
}

}  // namespace

void start_painting(ToolContext& context, const Gesture& drag) {
    if (context.editor.brush.material != context.game.material_at(drag.to()).name &&
        press_control(context, drag.to()))
        return;
    begin_stroke(context, drag.to(), drag.to());
}

void paint_from_control(ToolContext& context, const Gesture& drag) {
    if (context.editor.toolbox.chosen != ToolId::Paint ||
        length(to_vec(drag.to() - drag.from())) <= context.for_shapes().tolerance())
        return;
    context.editor.toolbox.hand_over(ToolId::Paint);
    begin_stroke(context, drag.from(), drag.to());
}

void paint_on(ToolContext& context, const Gesture& drag) {
    if (is_streaming(context)) return;
    draw_mirrored(context, context.editor.brush.stroke(drag.before(), drag.to(), context.game.catalogue()));
}

void keep_pouring(ToolContext& context, const Gesture& drag) {
    pour_along(context, is_streaming(context) ? drag.swept : std::vector{drag.to(), drag.to()});
}

void finish_pouring(ToolContext& context, const Gesture& drag) {
    const bool has_way_left = drag.swept.size() > 2 || drag.swept.front() != drag.swept.back();
    if (has_way_left && context.editor.brush.streams(context.game.catalogue())) pour_along(context, drag.swept);
}

void erase(ToolContext& context, const Gesture& drag) {
    draw_mirrored(context, {.patches = {{"empty", context.editor.brush.line(drag.before(), drag.to())}}});
}

void tint(ToolContext& context, const Gesture& drag) {
    const Brush& brush = context.editor.brush;
    for (const Reflection& reflect : reflections(context))
        context.game.continue_action(
            Tint{reflect(Shape(brush.line(drag.before(), drag.to()))),
                 drag.shift || brush.washes ? std::nullopt : std::optional(brush.color)});
}

void fill(ToolContext& context, const Gesture& drag) {
    const Brush& brush = context.editor.brush;
    context.game.begin_action();
    for (const Reflection& reflect : reflections(context))
        context.game.continue_action(
            Fill{reflect(drag.to()), drag.erases ? "empty" : brush.material, brush.paint()});
}

void draw_shapes(ToolContext& context, const tool_shapes::Shapes& shapes, bool as_bodies, bool erases) {
    Draw draw = erases      ? Draw{.patches = {{"empty"}}}
                : as_bodies ? bodies_draw(context)
                            : context.editor.brush.fill({}, context.game.catalogue());
    const std::string material = std::exchange(draw.patches, {}).front().material;
    for (const Shape& shape : shapes) draw.patches.push_back({material, shape});
    context.game.begin_action();
    draw_mirrored(context, std::move(draw));
}

void add_corner(ToolContext& context, const Gesture& drag) {
    Toolbox& toolbox = context.editor.toolbox;
    const std::vector<Point>& corners = drag.corners;
    const auto is_at = [&](Point corner) {
        return length(to_vec(drag.to() - corner)) <= context.for_shapes().tolerance();
    };
    if (corners.size() >= 3 && (is_at(corners.front()) || is_at(corners.back()))) return close_polygon(context);
    if (corners.empty()) toolbox.add_corner(drag.from());
    if (!drag.is_click()) toolbox.add_corner(drag.to());
    if (corners.size() + 1 >= Polygon::most_corners) close_polygon(context);
}

void close_polygon(ToolContext& context) {
    const Gesture drag = context.editor.toolbox.take_corners();
    if (const Polygon polygon{drag.corners}; polygon.is_valid())
        draw_shapes(context, {polygon}, context.editor.brush.makes_bodies, drag.erases);
}

void place_mirror_axis(ToolContext& context, const Gesture& drag) {
    context.editor.guides.mirror_axis = context.game.world().grid.bounds().clamp(drag.to());
    context.editor.toolbox.chosen = ToolId::Paint;
}

void drop_player(ToolContext& context, const Gesture& drag) {
    const auto part = [&](const char* material, Point corner, Point size) {
        return Patch{
            context.game.catalogue().find(material) != nullptr ? material : context.editor.brush.material,
            Rect::sized(drag.to() + corner, size)};
    };
    context.game.act(Draw{.patches = {part("skin", {-1, -6}, {3, 3}), part("cloth", {-2, -3}, {5, 4}),
                                      part("skin", {-2, -1}, {1, 2}), part("skin", {2, -1}, {1, 2}),
                                      part("rubber", {-1, 1}, {3, 1}), part("rubber", {-1, 2}, {1, 4}),
                                      part("rubber", {1, 2}, {1, 4})},
                          .body = BodyOptions{.is_player = true}});
    context.editor.toolbox.chosen = ToolId::Paint;
    context.controls.free_look = false;
    context.notices.show_info(
        context.ui.is_touch_layout
            ? "The arrows walk, jump and swim."
            : "The arrow keys walk, jump and swim. Enter picks up and throws, and 0 sprays.");
}

}  // namespace scree::drawing_tools
