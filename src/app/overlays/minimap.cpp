#include "app/overlays/overlays.hpp"

namespace scree {

void Minimap::update() {
    constexpr Point largest{168, 104};
    constexpr double seconds_between_updates = 0.25;
    if (image_ && ticks_.is_moving() && ImGui::GetTime() <= drawn_at_ + seconds_between_updates) return;
    const std::uint64_t revision = game_.timeline().revision();
    if (image_ && revision == revision_) return;
    const World& world = game_.world();
    gpu::Engine* gpu = game_.gpu();
    image_.emplace(
        gpu == nullptr
            ? view_of(world, largest)
            : view_of(Clip{world.materials, gpu->sample(fitted(world.grid.size(), largest))}, largest));
    revision_ = revision;
    drawn_at_ = ImGui::GetTime();
}

void Minimap::draw(Gui& gui, const FreeArea& space) {
    const World& world = game_.shown();
    const Rect visible = camera_.visible_cells();
    if (visible == world.grid.bounds()) return;
    if (!image_ || !game_.is_busy()) update();

    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gui.scaled(4), gui.scaled(4)});
    gui.begin_card("minimap", space.last - Vec2{gui.scaled(12), gui.scaled(12)}, {}, {1, 1});
    ImGui::PopStyleVar();
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const Vec2 size = to_vec(image_->size()) * gui.scaled(1);
    const float scale = size.x / static_cast<float>(world.grid.size().x);
    ImGui::InvisibleButton("map", im(size));
    if (ImGui::IsItemActive())
        camera_.center_on((vec(ImGui::GetMousePos()) - corner) * (1 / scale));
    else
        key_tooltip("Click to look there", "Home fits the world");
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddImage(image_->id(), im(corner), im(corner + size));
    canvas.AddRect(im(corner + to_vec(visible.corner()) * scale),
                   im(corner + to_vec({visible.right, visible.bottom}) * scale), accent_color);
    ImGui::End();
}

}  // namespace scree
