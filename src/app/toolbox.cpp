#include "app/toolbox.hpp"

#include "scree/geometry/shapes.hpp"

namespace scree {
namespace {

/// Bodies are made of this while the brush holds something that is not solid.
constexpr std::string_view usual_solid = "wood";

Draw player_at(Point cell) {
    const auto part = [&](const char* material, Point corner, Point size) {
        return Patch{material, Rect::sized(cell + corner, size)};
    };
    return {.patches = {part("skin", {-1, -6}, {3, 3}), part("cloth", {-2, -3}, {5, 4}),
                        part("skin", {-2, -1}, {1, 2}), part("skin", {2, -1}, {1, 2}),
                        part("rubber", {-1, 1}, {3, 1}), part("rubber", {-1, 2}, {1, 4}),
                        part("rubber", {1, 2}, {1, 4})},
            .body = BodyOptions{.is_player = true}};
}

}  // namespace

void Toolbox::next_joint() {
    const bool more = tool == Tool::Pin || tool == Tool::Motor;
    tool = more ? static_cast<Tool>(static_cast<int>(tool) + 1) : Tool::Pin;
}

void Toolbox::press(Sandbox& sandbox, Point cell) {
    path_.assign(1, cell);
    if (tool == Tool::Grab) sandbox.perform(Grab{cell});
}

void Toolbox::drag(Sandbox& sandbox, Point cell) {
    if (path_.empty() || cell == path_.back()) return;
    path_.push_back(cell);
    if (tool == Tool::Grab) sandbox.perform(Pull{cell});
}

void Toolbox::release(Sandbox& sandbox, const Brush& brush, bool shift) {
    if (path_.empty()) return;
    const MaterialTable& materials = *sandbox.world().materials;
    const bool solid = materials[materials.require(brush.material, {})].is_solid();
    Draw draw{.body = BodyOptions{}};
    for (const Shape& shape : shapes(brush, path_.back()))
        draw.patches.push_back({solid ? brush.material : std::string(usual_solid), shape});
    if (!draw.patches.empty()) sandbox.perform(draw);

    if (tool == Tool::Pin) sandbox.perform(Join{JointKind::Pin, path_.front(), path_.back()});
    if (tool == Tool::Motor)
        sandbox.perform(Join{JointKind::Motor, path_.front(), path_.back(),
                             shift ? -usual_motor_speed : usual_motor_speed});
    if (tool == Tool::Rope) sandbox.perform(Join{JointKind::Rope, path_.front(), path_.back()});
    if (tool == Tool::Player) sandbox.perform(player_at(path_.back()));
    cancel(sandbox);
}

void Toolbox::cancel(Sandbox& sandbox) {
    if (sandbox.world().grip) sandbox.perform(LetGo{});
    path_.clear();
}

std::vector<Shape> Toolbox::shapes(const Brush& brush, Point hovered) const {
    const Point from = path_.empty() ? hovered : path_.front();
    const Point to = path_.empty() ? hovered : path_.back();
    constexpr float steady_hand = 3;  // cells
    const float dragged = length(to_vec(to - from));
    const bool clicked = dragged < steady_hand;
    const int size = brush.radius + 3;
    switch (tool) {
        case Tool::Box: return {clicked ? Rect::sized(from, {}).grown(size) : box_around(std::array{from, to})};
        case Tool::Ball: return {Circle{from, clicked ? size : static_cast<int>(dragged)}};
        case Tool::Plank:
            return {clicked ? Line{from - Point{4 * size, 0}, from + Point{4 * size, 0}, 5}
                            : Line{from, to, 5}};
        case Tool::Body: break;
        default: return {};
    }
    std::vector<Shape> strokes;
    // A line one cell thick has diagonal steps, where it would fall apart.
    const int width = std::max(2, 2 * brush.radius + 1);
    for (std::size_t i = 0; i < path_.size(); ++i)
        strokes.emplace_back(Line{path_[i == 0 ? 0 : i - 1], path_[i], width});
    return strokes;
}

}  // namespace scree
