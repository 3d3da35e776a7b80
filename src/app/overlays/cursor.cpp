#include "app/overlays/cursor.hpp"

#include "app/tools/tool_shapes.hpp"
#include "scree/world/joint_picture.hpp"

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

void preview(const Canvas& canvas, const Polygon& polygon) {
    for (std::size_t index = 0; index < polygon.corners.size(); ++index)
        preview(canvas, Line{polygon.corners[index], polygon.corners[(index + 1) % polygon.corners.size()]});
}

/// Returns a box of pixels that is in view, near the pointer, and clear of the hand that holds a finger there.
Rect lens_box(const Gui& gui, Rect view, Point pointer) {
    const int side = static_cast<int>(gui.pixels(gui.is_touched() ? 104 : 144));
    const int gap = static_cast<int>(gui.pixels(gui.is_touched() ? 44 : 28));
    Point corner = pointer - Point{side / 2, gap + side};
    if (corner.y < view.top)
        corner = {pointer.x - gap - side >= view.left ? pointer.x - gap - side : pointer.x + gap, view.top};
    return Rect::sized({std::max(view.left, std::min(corner.x, view.right - side)), corner.y}, {side, side});
}

}  // namespace

void Cursor::update_preview(std::optional<Point> cell) {
    const Toolbox& toolbox = editor_.toolbox;
    // The previews of a fill and of a joint read the world. During a tick the last one is kept, so as not to
    // wait.
    const ToolId id = toolbox.active_tool().value_or(toolbox.chosen);
    const bool reads_world =
        id == ToolId::Fill || is_one_of(tool(id).geometry, {Geometry::Link, Geometry::Stroke});
    if (!game_.is_busy() || !reads_world)
        preview_ = toolbox.preview({editor_.brush, game_, camera_, editor_.guides}, cell);

    const bool was_moving_area = std::exchange(is_moving_area_, id == ToolId::Move);
    const bool is_pasting = id == ToolId::Paste && editor_.clipboard.clip();
    clip_area_ = {};
    if (preview_.gesture.path.empty() || (!is_moving_area_ && !is_pasting)) return;
    const std::shared_ptr<const Clip> clip = is_pasting        ? editor_.clipboard.clip()
                                             : was_moving_area ? clip_
                                                               : editor_.area.contents();
    constexpr Point largest_preview{1024, 1024};
    if (std::exchange(clip_, clip) != clip && clip) clip_image_.emplace(view_of(*clip, largest_preview));
    if (clip)
        clip_area_ = is_pasting ? editor_.clipboard.area_at(preview_.gesture.to())
                                : editor_.area.moved_by(preview_.gesture.to() - preview_.gesture.from());
}

void Cursor::draw_preview(const Gui& gui, const Camera& camera) const {
    const Canvas canvas(gui, camera);
    if (editor_.has_area() && editor_.toolbox.active_tool() != ToolId::Select)
        canvas.frame(editor_.clipboard.selection, accent_color, 2);
    for (const Shape& shape : preview_.shapes)
        std::visit([&](const auto& each) { preview(canvas, each); }, shape);
    if (clip_area_.empty()) return;
    canvas.image(clip_image_->id(), clip_area_, IM_COL32(255, 255, 255, 190));
    draw_joints(gui, camera, *clip_, clip_area_.corner());
    preview(canvas, clip_area_);
}

Rect Cursor::draw_magnifier(const Gui& gui, Point cell) const {
    const Rect box = lens_box(gui, camera_.viewport(), cell_at(camera_.to_pixel(center_of(cell))));
    const World& world = game_.world();
    const Camera lens = Camera::centered(box, world.grid.size(), center_of(cell),
                                         std::max(gui.pixels(5), std::round(2.5F * camera_.pixels_per_cell())));
    const ImVec2 first = im(gui.from_pixels(to_vec(box.corner())));
    const ImVec2 last = im(gui.from_pixels(to_vec({box.right, box.bottom})));
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(first, last, true);
    list.AddRectFilled(first, last, IM_COL32(8, 9, 12, 255));
    const Canvas canvas(gui, lens);
    canvas.box(lens.visible_cells(), IM_COL32(30, 35, 50, 255));
    lens.visible_cells().for_each([&](Point each) {
        if (const Atom atom = world.grid.get(each); atom.material != empty_id)
            canvas.box(Rect::sized(each, {1, 1}), im(color_of(atom, (*world.materials)[atom.material])));
    });
    paint_joints(world, lens.visible_cells(),
                 [&](Point each, Color color) { canvas.box(Rect::sized(each, {1, 1}), im(color)); });
    draw_guides(gui, lens, editor_.guides, world.grid.size());
    draw_joint_marks(gui, lens, world, editor_.selection);
    draw_preview(gui, lens);
    preview(canvas, Rect::sized(cell, {1, 1}));
    list.PopClipRect();
    list.AddRect(first, last, accent_color);
    return box;
}

void Cursor::draw(const Gui& gui, std::optional<Point> cell) {
    update_preview(cell);
    draw_preview(gui, camera_);
    const Canvas canvas(gui, camera_);
    if (const auto events = atom_log_.events_until(game_.shown().tick); !events.empty())
        canvas.ring(center_of(events.back()->cell), 3, accent_color, 2);
    if (!cell) return;

    // A finger hides what it points at, so the tools that need an exact place always magnify for it.
    const std::optional<ToolId> active = editor_.toolbox.active_tool();
    const bool is_aiming = gui.is_touched() && active && tool(*active).geometry != Geometry::Freehand;
    Vec2 readout = camera_.to_pixel(center_of(*cell)) + Vec2{gui.pixels(16), gui.pixels(14)};
    Vec2 pivot;
    if ((editor_.guides.magnifies || is_aiming) && !game_.is_busy()) {
        const Rect lens = draw_magnifier(gui, *cell);
        readout = to_vec({(lens.left + lens.right) / 2, lens.bottom});
        pivot = {0.5F, 0};
    }
    if (!preview_.measure.empty()) canvas.tag(camera_.to_world(readout), preview_.measure, pivot);
}

}  // namespace scree
