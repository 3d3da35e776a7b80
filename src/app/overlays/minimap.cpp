#include "app/overlays/overlays.hpp"

namespace scree {
namespace {

Picture map_of(const Game& game) {
    constexpr Point largest{168, 104};
    const World& world = game.world();
    if (game.gpu() == nullptr) return view_of(world, largest);
    return view_of(Clip{world.materials, game.gpu()->sample(fitted(world.grid.size(), largest))}, largest);
}

}  // namespace

void Minimap::draw(Gui& gui, const FreeArea& space) {
    const World& world = game_.shown();
    const Rect visible = camera_.visible_cells();
    if (visible == world.grid.bounds()) return;
    if (throttle_.is_due()) image_.emplace(map_of(game_));
    if (!image_) return;

    // On a phone the map is small and lets strokes through, because two fingers move the view more easily.
    const bool is_touch_layout = gui.is_touch_layout();
    const Vec2 size = to_vec(image_->size()) * gui.scaled(is_touch_layout ? 0.4F : 1);
    const float scale = size.x / static_cast<float>(world.grid.size().x);
    const auto paint = [&](ImDrawList& canvas, Vec2 corner) {
        canvas.AddRectFilled(im(corner), im(corner + size), IM_COL32(14, 16, 22, 200));
        canvas.AddImage(image_->id(), im(corner), im(corner + size));
        canvas.AddRect(im(corner + to_vec(visible.corner()) * scale),
                       im(corner + to_vec({visible.right, visible.bottom}) * scale), accent_color);
    };
    if (is_touch_layout)
        return paint(*ImGui::GetBackgroundDrawList(),
                     {space.last.x - size.x - gui.scaled(4), space.first.y + gui.scaled(4)});

    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gui.scaled(4), gui.scaled(4)});
    gui.begin_card("minimap", space.last - Vec2{gui.scaled(12), gui.scaled(12)}, {}, {1, 1}, space.size().y);
    ImGui::PopStyleVar();
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    blank_button("Map", size);
    gui.last_control().is_held = true;
    if (ImGui::IsItemActive())
        camera_.center_on((vec(ImGui::GetMousePos()) - corner) * (1 / scale));
    else
        key_tooltip("Click to look there", "Home fits the world");
    paint(*ImGui::GetWindowDrawList(), corner);
    ImGui::End();
}

}  // namespace scree
