#include "app/tools/tools.hpp"

#include "app/tools/challenge_tools.hpp"
#include "app/tools/drawing_tools.hpp"
#include "app/tools/machine_tools.hpp"
#include "app/tools/selection_tools.hpp"
#include "app/tools/tool_context.hpp"
#include "app/tools/tool_shapes.hpp"
#include "app/window/icons.hpp"
#include "scree/base/text.hpp"

namespace scree {

namespace {

using namespace drawing_tools;
using namespace selection_tools;
using namespace tool_shapes;

constexpr double degrees_a_tick = 12;

template <Tool::Handler Then>
void start(ToolContext& context, const Gesture& drag) {
    context.game.begin_action();
    Then(context, drag);
}

template <auto ShapesOf>
void make_body(ToolContext& context, const Gesture& drag) {
    draw_shapes(context, ShapesOf(context.for_shapes(), drag), true, drag.erases);
}

template <auto ShapesOf>
void draw_shape(ToolContext& context, const Gesture& drag) {
    draw_shapes(context, ShapesOf(context.for_shapes(), drag), context.editor.brush.makes_bodies, drag.erases);
}

template <JointKind Kind>
void join(ToolContext& context, const Gesture& drag) {
    make_joint(context, drag, Kind);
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
void pick(ToolContext& context, const Gesture& drag) {
    context.editor.pick_material(drag.to());
}
void grab(ToolContext& context, const Gesture& drag) {
    if (press_control(context, drag.to())) return;
    context.game.act(Grab{drag.to()});
}
void pull(ToolContext& context, const Gesture& drag) {
    context.game.continue_action(Pull{drag.to()});
}

void inspect(ToolContext& context, const Gesture& drag) {
    if (context.game.gpu() != nullptr) return context.notices.show_info("The atom log needs the CPU engine.");
    if (!context.atom_log.pick(context.game.timeline(), drag.to()))
        context.notices.show_info("There is no atom there. Pause or zoom in to catch a small one.");
}

constexpr auto all_tools = std::to_array<Tool>({
    {.icon = icon::brush,
     .name = "Brush",
     .key = 'Q',
     .hint = "Drag to draw, or click a switch, a button or a joint.",
     .can_erase = true,
     .shapes = tip,
     .press = start_painting,
     .drag = paint_on,
     .hold = keep_pouring,
     .release = finish_pouring},
    {.icon = icon::eraser,
     .name = "Eraser",
     .key = 'E',
     .hint = "Drag to erase.",
     .shortcut = "The right button erases too.",
     .can_erase = true,
     .shapes = tip,
     .press = start<erase>,
     .drag = erase,
     .hold = erase},
    {.icon = icon::line,
     .name = "Line",
     .key = 'U',
     .hint = "Drag from end to end.",
     .shortcut = "Or Shift+drag with the brush.",
     .geometry = Geometry::Segment,
     .can_erase = true,
     .shapes = line,
     .release = draw_shape<line>},
    {.icon = icon::rectangle,
     .name = "Rectangle",
     .key = 'U',
     .hint = "Drag from corner to corner.",
     .shortcut = "Or Ctrl+drag with the brush.",
     .geometry = Geometry::Corners,
     .can_erase = true,
     .shapes = rectangle,
     .release = draw_shape<rectangle>},
    {.icon = icon::ellipse,
     .name = "Ellipse",
     .key = 'U',
     .hint = "Drag from corner to corner.",
     .geometry = Geometry::Corners,
     .can_erase = true,
     .shapes = ellipse,
     .release = draw_shape<ellipse>},
    {.icon = icon::polygon,
     .name = "Polygon",
     .key = 'U',
     .hint = "Click each corner, and then the first one again.",
     .shortcut = "Enter closes it too.",
     .geometry = Geometry::Segment,
     .can_erase = true,
     .shapes = edges,
     .release = add_corner},
    {.icon = icon::fill,
     .name = "Fill",
     .key = 'F',
     .hint = "Click an area.",
     .shortcut = "Or Ctrl+Shift+click with the brush.",
     .can_erase = true,
     .shapes = flood_region,
     .press = fill},
    {.icon = icon::text,
     .name = "Text",
     .key = 'T',
     .hint = "Type the words, and click where they go.",
     .geometry = Geometry::Place,
     .can_erase = true,
     .shapes = words,
     .release = draw_shape<words>},
    {.icon = icon::tint,
     .name = "Paint",
     .key = 'Q',
     .hint = "Colors what is there.",
     .shortcut = "With Shift, it washes.",
     .shapes = tip,
     .press = start<tint>,
     .drag = tint,
     .hold = tint},
    {.icon = icon::body,
     .name = "Body",
     .key = 'B',
     .hint = "Any shape becomes a rigid body when you let go.",
     .can_erase = true,
     .shapes = freehand,
     .release = make_body<freehand>},
    {.icon = icon::box,
     .name = "Box",
     .key = 'N',
     .hint = "Click for one, or drag one out.",
     .geometry = Geometry::Corners,
     .can_erase = true,
     .shapes = box,
     .release = make_body<box>},
    {.icon = icon::ball,
     .name = "Ball",
     .key = 'N',
     .hint = "Click for one, or drag one out.",
     .geometry = Geometry::Radius,
     .can_erase = true,
     .shapes = ball,
     .release = make_body<ball>},
    {.icon = icon::plank,
     .name = "Plank",
     .key = 'N',
     .hint = "Click for one, or drag one out.",
     .geometry = Geometry::Segment,
     .can_erase = true,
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
     .hint = "Click a body to select it, or drag to move it.",
     .shortcut = "With Shift, a drag turns it.",
     .press = select_body,
     .drag = arrange_body,
     .hold = arrange_body},
    {.icon = icon::player,
     .name = "Player",
     .key = 'K',
     .hint = "Click to drop in, and move with the arrows.",
     .shapes = player_figure,
     .release = drop_player},
    {.icon = icon::pin,
     .name = "Pin",
     .key = 'J',
     .hint = "Click a body, or where two overlap. Or drag from one to another.",
     .geometry = Geometry::Link,
     .shapes = connector,
     .release = join<JointKind::Pin>},
    {.icon = icon::motor,
     .name = "Motor",
     .key = 'J',
     .hint = "A pin that turns.",
     .shortcut = "With Shift, it turns the other way.",
     .geometry = Geometry::Link,
     .shapes = connector,
     .release = join<JointKind::Motor>},
    {.icon = icon::rope,
     .name = "Rope",
     .key = 'J',
     .hint = "Drag between a body and anything else.",
     .geometry = Geometry::Link,
     .shapes = connector,
     .release = join<JointKind::Rope>},
    {.icon = icon::piston,
     .name = "Piston",
     .key = 'J',
     .hint = "Drag from a body to where it should slide.",
     .geometry = Geometry::Stroke,
     .shapes = connector,
     .release = join<JointKind::Piston>},
    {.icon = icon::spring,
     .name = "Spring",
     .key = 'J',
     .hint = "Drag between a body and anything else.",
     .geometry = Geometry::Link,
     .shapes = connector,
     .release = join<JointKind::Spring>},
    {.icon = icon::weld,
     .name = "Weld",
     .key = 'J',
     .hint = "Click a body, or where two overlap. Or drag from one to another.",
     .geometry = Geometry::Link,
     .shapes = connector,
     .release = join<JointKind::Weld>},
    {.icon = icon::gear,
     .name = "Gear",
     .key = 'J',
     .hint = "Drag between two pinned bodies. They turn opposite ways.",
     .geometry = Geometry::Link,
     .shapes = connector,
     .release = join<JointKind::Gear>},
    {.icon = icon::belt,
     .name = "Belt",
     .key = 'J',
     .hint = "Drag between two pinned bodies. They turn the same way.",
     .geometry = Geometry::Link,
     .shapes = connector,
     .release = make_belt},
    {.icon = icon::dynamo,
     .name = "Dynamo",
     .key = 'J',
     .hint = "A pin that powers a wire while it turns.",
     .geometry = Geometry::Link,
     .shapes = connector,
     .release = join<JointKind::Dynamo>},
    {.icon = icon::heat,
     .name = "Heat",
     .key = 'W',
     .hint = "Hold to warm what is there.",
     .shapes = effect_area,
     .press = start<warm<1>>,
     .hold = warm<1>},
    {.icon = icon::cool,
     .name = "Cool",
     .key = 'W',
     .hint = "Hold to cool what is there.",
     .shapes = effect_area,
     .press = start<warm<-1>>,
     .hold = warm<-1>},
    {.icon = icon::push,
     .name = "Push",
     .key = 'Z',
     .hint = "Sweep through matter to throw it.",
     .shapes = effect_area,
     .press = start<push>,
     .drag = push},
    {.icon = icon::blow,
     .name = "Blow",
     .key = 'Z',
     .hint = "Drag the way that the air should go, and hold.",
     .shapes = effect_area,
     .press = start<blow>,
     .hold = blow},
    {.icon = icon::pump,
     .name = "Pump",
     .key = 'Z',
     .hint = "Hold to add air. A sealed space keeps it.",
     .shapes = effect_area,
     .press = start<pump<1>>,
     .hold = pump<1>},
    {.icon = icon::suck,
     .name = "Suck",
     .key = 'Z',
     .hint = "Hold to take air away.",
     .shapes = effect_area,
     .press = start<pump<-1>>,
     .hold = pump<-1>},
    {.icon = icon::blast,
     .name = "Blast",
     .key = 'X',
     .hint = "Click to set one off. The brush gives its size.",
     .shapes = blast_area,
     .press = blast},
    {.icon = icon::select,
     .name = "Select",
     .key = 'S',
     .hint = "Drag a box, and then drag that to move it.",
     .shortcut = "The arrows nudge it.",
     .geometry = Geometry::Corners,
     .shapes = rectangle,
     .press = press_area,
     .release = select_area},
    {.icon = icon::sign,
     .name = "Sign",
     .key = 'S',
     .hint = "Click to put up a sign, or to change one. Drag to move one.",
     .release = place_sign},
    {.icon = icon::pick,
     .name = "Pick",
     .key = 'Y',
     .hint = "Takes up the material there.",
     .shortcut = "Or Alt+click.",
     .press = pick},
    {.icon = icon::inspect,
     .name = "Atom log",
     .key = 'I',
     .hint = "Click an atom to read what it did, and why.",
     .press = inspect},
    {.icon = icon::pan,
     .name = "Pan",
     .key = 'H',
     .hint = "Drag the view.",
     .shortcut = "Or drag with the middle button."},
    {.icon = icon::paste,
     .name = "Paste",
     .hint = "Click to put it down.",
     .shortcut = "Esc ends.",
     .geometry = Geometry::Place,
     .release = paste},
    {.name = "Control", .drag = paint_from_control, .hold = hold_button, .release = release_control},
    {.icon = icon::select, .name = "Move", .geometry = Geometry::Offset, .release = move_area},
    {.icon = icon::mirror,
     .name = "Axis",
     .hint = "Click where the mirror should stand.",
     .geometry = Geometry::Place,
     .release = place_mirror_axis},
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
     .geometry = Geometry::Corners,
     .shapes = rectangle,
     .release = add_goal},
    {.icon = icon::lock,
     .name = "Lock",
     .hint = "Drag a box that the player cannot change.",
     .geometry = Geometry::Corners,
     .shapes = rectangle,
     .release = add_lock},
});

}  // namespace

std::span<const Tool> tools() {
    return all_tools;
}

bool uses(ToolId id, Setting setting) {
    using enum ToolId;
    switch (setting) {
        case Setting::Material:
            return is_one_of(
                id, {Paint, Line, Rectangle, Ellipse, Polygon, Fill, Text, Body, Box, Ball, Plank, Goal});
        case Setting::Color: return id == Tint || (id != Goal && uses(id, Setting::Material));
        case Setting::Tip: return is_one_of(id, {Paint, Erase});
        case Setting::Size:
            return is_one_of(id, {Paint, Erase, Tint, Line, Body, Box, Ball, Plank, Warm, Cool, Push, Blow,
                                  Pump, Suck, Blast});
        case Setting::Coverage: return is_one_of(id, {Paint, Line, Rectangle, Ellipse, Polygon});
        case Setting::Bodies: return is_one_of(id, {Line, Rectangle, Ellipse, Polygon, Text});
    }
    return false;
}

bool is_allowed(ToolId id, const Challenge& challenge) {
    using enum ToolId;
    if (!challenge.binds_player()) return true;
    if (is_one_of(id, {Fill, Paste})) return false;
    if (!challenge.budget || is_one_of(id, {Erase, Tint, Pick, Select, Sign, Inspect, Pan, Paint})) return true;
    if (is_one_of(id, {Line, Rectangle, Ellipse, Polygon, Text})) return !challenge.budget->materials.empty();
    // A budget lists the remaining tools by name. The body tools share one name, and so do the air tools. A
    // belt counts as a gear.
    const std::string name = is_one_of(id, {Body, Box, Ball, Plank}) ? "body"
                             : is_one_of(id, {Blow, Pump, Suck})     ? "air"
                             : id == Belt                            ? "gear"
                                                                     : normalize_name(tool(id).name);
    return find_allowance(challenge.budget->tools, name) != nullptr;
}

}  // namespace scree
