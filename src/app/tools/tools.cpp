#include "app/tools/tools.hpp"

#include "app/tools/challenge_tools.hpp"
#include "app/tools/machine_tools.hpp"
#include "app/tools/tool_context.hpp"
#include "app/tools/tool_shapes.hpp"
#include "app/window/icons.hpp"
#include "scree/files/text/text.hpp"

namespace scree {

namespace {

using namespace tool_shapes;

/// Bodies are made of this while the brush holds something that is not solid.
constexpr std::string_view usual_solid = "wood";
constexpr double degrees_a_tick = 12;

void paint_on(ToolContext& context, const Gesture& drag) {
    context.game.continue_action(
        context.editor.brush.stroke(drag.before(), drag.to(), context.game.catalogue()));
}

void start_painting(ToolContext& context, const Gesture& drag) {
    if (context.editor.brush.material != context.game.material_at(drag.to()).name &&
        operate_control(context, drag.to()))
        return;
    if (context.game.world().challenge.binds_player() && context.game.world().challenge.is_locked(drag.to()))
        context.notices.show_info("That area is locked.");
    context.game.act(context.editor.brush.stroke(drag.to(), drag.to(), context.game.catalogue()));
    context.hints.mark_used(Hint::Paint);
}

void keep_pouring(ToolContext& context, const Gesture& drag) {
    if (const std::optional<Draw> draw = context.editor.brush.pour(drag.to(), context.game.catalogue()))
        context.game.continue_action(*draw);
}

void erase(ToolContext& context, const Gesture& drag) {
    context.game.continue_action(
        Draw{.patches = {{"empty", context.editor.brush.line(drag.before(), drag.to())}}});
}

void tint(ToolContext& context, const Gesture& drag) {
    const Brush& brush = context.editor.brush;
    context.game.continue_action(
        Tint{brush.line(drag.before(), drag.to()), drag.shift ? std::nullopt : std::optional(brush.color)});
}

template <Tool::Handler Then>
void start(ToolContext& context, const Gesture& drag) {
    context.game.begin_action();
    Then(context, drag);
}

void draw_bodies(ToolContext& context, const Shapes& shapes) {
    const Catalogue& materials = context.game.catalogue();
    const bool solid = materials.require(context.editor.brush.material, {}).is_solid();
    Draw draw{.color = context.editor.brush.paint(), .body = BodyOptions{}};
    for (const Shape& shape : shapes)
        draw.patches.push_back({solid || materials.find(usual_solid) == nullptr ? context.editor.brush.material
                                                                                : std::string(usual_solid),
                                shape});
    if (context.game.world().bodies.size() >= most_bodies)
        context.notices.show_info("The world has all the bodies that it can hold, so this one stays fixed.");
    context.game.act(draw);
}

template <auto ShapesOf>
void make_body(ToolContext& context, const Gesture& drag) {
    draw_bodies(context, ShapesOf(context.for_shapes(), drag));
}

template <auto ShapesOf>
void draw_shape(ToolContext& context, const Gesture& drag) {
    if (context.editor.brush.makes_bodies) return make_body<ShapesOf>(context, drag);
    context.game.act(
        context.editor.brush.fill(ShapesOf(context.for_shapes(), drag).front(), context.game.catalogue()));
}

template <JointKind Kind>
void join(ToolContext& context, const Gesture& drag) {
    make_joint(context, drag, Kind);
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
    context.notices.show_info("The arrow keys walk, jump and swim. Enter picks up and throws, and 0 sprays.");
}

template <int Direction>
void warm(ToolContext& context, const Gesture& drag) {
    context.game.continue_action(Warm{effect_circle(context.editor.brush, drag), Direction * degrees_a_tick});
}

void push(ToolContext& context, const Gesture& drag) {
    constexpr float fastest = 6;  // cells a tick
    const Vec2 way = to_vec(drag.to() - drag.before());
    if (way != Vec2{})
        context.game.continue_action(Push{effect_circle(context.editor.brush, drag),
                                          way * (std::min(fastest, 2 + length(way) / 2) / length(way))});
}

/// Blows in the direction in which the drag last moved, so that the pointer can be held still.
void blow(ToolContext& context, const Gesture& drag) {
    constexpr float speed = 5;  // cells a tick
    constexpr float shortest_drag = 6;
    const auto earlier = std::find_if(drag.path.rbegin(), drag.path.rend(), [&](Point cell) {
        return length(to_vec(drag.to() - cell)) >= shortest_drag;
    });
    if (earlier == drag.path.rend()) return;
    const Vec2 way = to_vec(drag.to() - *earlier);
    context.game.continue_action(
        Gust{.cell = drag.to(),
             .radius = std::min(effect_circle(context.editor.brush, drag).radius, widest_gust),
             .velocity = way * (speed / length(way))});
}

template <int Direction>
void pump(ToolContext& context, const Gesture& drag) {
    constexpr int cells_per_radius = 3;  // The cells of air that a tick adds, for each cell of radius.
    context.game.continue_action(Gust{
        drag.to(),
        static_cast<float>(Direction * cells_per_radius * effect_circle(context.editor.brush, drag).radius)});
}

void blast(ToolContext& context, const Gesture& drag) {
    context.game.act(Blast{drag.to(), blast_radius(context.editor.brush) * blast_radius(context.editor.brush)});
}
void fill(ToolContext& context, const Gesture& drag) {
    context.game.act(Fill{drag.to(), context.editor.brush.material, context.editor.brush.paint()});
}
void pick(ToolContext& context, const Gesture& drag) {
    context.editor.pick_material(drag.to());
}
void grab(ToolContext& context, const Gesture& drag) {
    if (operate_control(context, drag.to())) return;
    context.game.act(Grab{drag.to()});
}
void pull(ToolContext& context, const Gesture& drag) {
    context.game.continue_action(Pull{drag.to()});
}
void select(ToolContext& context, const Gesture& drag) {
    context.editor.clipboard.selection = drag.is_click() ? Rect{} : drag.box();
}
void paste(ToolContext& context, const Gesture& drag) {
    try {
        if (const std::string news = context.editor.clipboard.paste(context.game, drag.to()); !news.empty())
            context.notices.show_info(news);
    } catch (const InputError& error) {
        context.notices.show_error(error.what());
    }
}

void inspect(ToolContext& context, const Gesture& drag) {
    if (context.game.gpu() != nullptr) return context.notices.show_info("The atom log needs the CPU engine.");
    if (!context.atom_log.pick(context.game.timeline(), drag.to()))
        context.notices.show_info("There is no atom there. Pause or zoom in to catch a small one.");
}

constexpr auto all_tools = std::to_array<Tool>({
    {icon::brush, "Brush", 'Q', "Drag to draw, or click a switch, a button or a joint.", tip, start_painting,
     paint_on, keep_pouring},
    {icon::eraser, "Eraser", 'E', "The right button erases with any tool.", tip, start<erase>, erase, erase},
    {.icon = icon::line,
     .name = "Line",
     .key = 'U',
     .hint = "Or Shift+drag with the brush.",
     .shapes = line,
     .release = draw_shape<line>},
    {.icon = icon::rectangle,
     .name = "Rectangle",
     .key = 'U',
     .hint = "Or Ctrl+drag with the brush.",
     .shapes = rectangle,
     .release = draw_shape<rectangle>},
    {.icon = icon::ellipse,
     .name = "Ellipse",
     .key = 'U',
     .hint = "Drag from corner to corner.",
     .shapes = ellipse,
     .release = draw_shape<ellipse>},
    {.icon = icon::fill,
     .name = "Fill",
     .key = 'F',
     .hint = "Or Ctrl+Shift+click with the brush.",
     .shapes = flood_region,
     .press = fill},
    {.icon = icon::text,
     .name = "Text",
     .key = 'T',
     .hint = "Type the words, and click where they go.",
     .shapes = words,
     .release = draw_shape<words>},
    {icon::tint, "Paint", 'Q', "Colors what is there. With Shift, it washes.", tip, start<tint>, tint, tint},
    {.icon = icon::pick,
     .name = "Pick",
     .key = 'Y',
     .hint = "Takes up the material there. Or Alt+click.",
     .press = pick},
    {.icon = icon::body,
     .name = "Body",
     .key = 'B',
     .hint = "Any shape becomes a rigid body when you let go.",
     .shapes = freehand,
     .release = make_body<freehand>},
    {.icon = icon::box,
     .name = "Box",
     .key = 'N',
     .hint = "Click for one, or drag one out.",
     .shapes = box,
     .release = make_body<box>},
    {.icon = icon::ball,
     .name = "Ball",
     .key = 'N',
     .hint = "Click for one, or drag one out.",
     .shapes = ball,
     .release = make_body<ball>},
    {.icon = icon::plank,
     .name = "Plank",
     .key = 'N',
     .hint = "Click for one, or drag one out.",
     .shapes = plank,
     .release = make_body<plank>},
    {.icon = icon::grab,
     .name = "Grab",
     .key = 'G',
     .hint = "Drag bodies, and let go to throw them.",
     .press = grab,
     .drag = pull},
    {.icon = icon::arrange,
     .name = "Arrange",
     .key = 'G',
     .hint = "Click a body to select it. Drag to move it, or with Shift to turn it.",
     .press = select_body,
     .drag = arrange_body,
     .hold = arrange_body},
    {.icon = icon::player,
     .name = "Player",
     .key = 'K',
     .hint = "Click to drop in, and move with the arrow keys.",
     .shapes = player_figure,
     .release = drop_player},
    {.icon = icon::pin,
     .name = "Pin",
     .key = 'J',
     .hint = "Click a body, or drag from it to another.",
     .shapes = connector,
     .release = join<JointKind::Pin>},
    {.icon = icon::motor,
     .name = "Motor",
     .key = 'J',
     .hint = "A pin that turns; the other way with Shift.",
     .shapes = connector,
     .release = join<JointKind::Motor>},
    {.icon = icon::rope,
     .name = "Rope",
     .key = 'J',
     .hint = "Drag between a body and anything else.",
     .shapes = connector,
     .release = join<JointKind::Rope>},
    {.icon = icon::piston,
     .name = "Piston",
     .key = 'J',
     .hint = "Drag from a body to where it should slide.",
     .shapes = connector,
     .release = join<JointKind::Piston>},
    {.icon = icon::spring,
     .name = "Spring",
     .key = 'J',
     .hint = "Drag between a body and anything else.",
     .shapes = connector,
     .release = join<JointKind::Spring>},
    {.icon = icon::weld,
     .name = "Weld",
     .key = 'J',
     .hint = "Click a body, or drag from it to another.",
     .shapes = connector,
     .release = join<JointKind::Weld>},
    {.icon = icon::gear,
     .name = "Gear",
     .key = 'J',
     .hint = "Drag between two pinned bodies. They turn opposite ways.",
     .shapes = connector,
     .release = join<JointKind::Gear>},
    {.icon = icon::belt,
     .name = "Belt",
     .key = 'J',
     .hint = "Drag between two pinned bodies. They turn the same way.",
     .shapes = connector,
     .release = make_belt},
    {.icon = icon::dynamo,
     .name = "Dynamo",
     .key = 'J',
     .hint = "A pin that powers a wire while it turns.",
     .shapes = connector,
     .release = join<JointKind::Dynamo>},
    {icon::heat, "Heat", 'W', "Hold to warm what is there.", effect_area, start<warm<1>>, nullptr, warm<1>},
    {icon::cool, "Cool", 'W', "Hold to cool what is there.", effect_area, start<warm<-1>>, nullptr, warm<-1>},
    {icon::push, "Push", 'Z', "Sweep through matter to throw it.", effect_area, start<push>, push},
    {icon::blow, "Blow", 'Z', "Drag the way that the air should go, and hold.", effect_area, start<blow>,
     nullptr, blow},
    {icon::pump, "Pump", 'Z', "Hold to add air. A sealed space keeps it.", effect_area, start<pump<1>>, nullptr,
     pump<1>},
    {icon::suck, "Suck", 'Z', "Hold to take air away.", effect_area, start<pump<-1>>, nullptr, pump<-1>},
    {icon::blast, "Blast", 'X', "Click to set one off. The brush gives its size.", blast_area, blast},
    {.icon = icon::select,
     .name = "Select",
     .key = 'S',
     .hint = "Drag a box, to copy, cut or keep as a stamp.",
     .shapes = rectangle,
     .release = select},
    {.icon = icon::inspect,
     .name = "Atom log",
     .key = 'I',
     .hint = "Click an atom to read what it did, and why.",
     .press = inspect},
    {.icon = icon::pan, .name = "Pan", .key = 'H', .hint = "Drag the view. Or drag with the middle button."},
    {.icon = icon::paste, .name = "Paste", .hint = "Click to put it down. Esc ends.", .release = paste},
    {.name = "Button", .hold = hold_button},
    {.icon = icon::wire,
     .name = "Wire",
     .hint = "Click the conductor that the joint is to be wired to.",
     .release = wire_joint},
    {.icon = icon::pin,
     .name = "Mount",
     .hint = "Click what the joint is to hold on to.",
     .release = mount_joint},
    {.icon = icon::goal,
     .name = "Goal",
     .hint = "Drag a box where the chosen material must be.",
     .shapes = rectangle,
     .release = add_goal},
    {.icon = icon::lock,
     .name = "Lock",
     .hint = "Drag a box that the player cannot change.",
     .shapes = rectangle,
     .release = add_lock},
    {.icon = icon::sign,
     .name = "Sign",
     .hint = "Click where it goes, and write on it in the panel.",
     .release = add_sign},
});

}  // namespace

std::span<const Tool> tools() {
    return all_tools;
}

bool uses(ToolId id, Setting setting) {
    using enum ToolId;
    switch (setting) {
        case Setting::Material:
            return is_one_of(id, {Paint, Line, Rectangle, Ellipse, Fill, Text, Body, Box, Ball, Plank, Goal});
        case Setting::Color: return id == Tint || (id != Goal && uses(id, Setting::Material));
        case Setting::Tip: return is_one_of(id, {Paint, Erase});
        case Setting::Size:
            return is_one_of(id, {Paint, Erase, Tint, Line, Body, Box, Ball, Plank, Warm, Cool, Push, Blow,
                                  Pump, Suck, Blast});
        case Setting::Coverage: return is_one_of(id, {Paint, Line, Rectangle, Ellipse});
        case Setting::Bodies: return is_one_of(id, {Line, Rectangle, Ellipse, Text});
    }
    return false;
}

bool is_allowed(ToolId id, const Challenge& challenge) {
    using enum ToolId;
    if (!challenge.binds_player()) return true;
    if (is_one_of(id, {Fill, Paste})) return false;
    if (!challenge.budget || is_one_of(id, {Erase, Tint, Pick, Select, Inspect, Pan, Paint})) return true;
    if (is_one_of(id, {Line, Rectangle, Ellipse, Text})) return !challenge.budget->materials.empty();
    // A budget lists the remaining tools by name. The body tools share one name, and so do the air tools. A
    // belt counts as a gear.
    const std::string name = is_one_of(id, {Body, Box, Ball, Plank}) ? "body"
                             : is_one_of(id, {Blow, Pump, Suck})     ? "air"
                             : id == Belt                            ? "gear"
                                                                     : normalize_name(tool(id).name);
    return find_allowance(challenge.budget->tools, name) != nullptr;
}

}  // namespace scree
