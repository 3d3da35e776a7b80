#include "scree/render/camera.hpp"

namespace scree {

Camera Camera::centered(Rect viewport, Point world_size, Vec2 center, float zoom) {
    Camera camera;
    camera.frame(viewport, world_size);
    camera.center_ = center;
    camera.zoom_ = zoom;
    camera.framing_ = Framing::Free;
    return camera;
}

void Camera::frame(Rect viewport, Point world_size) {
    viewport_ = Rect::sized(viewport.corner(), {std::max(1, viewport.width()), std::max(1, viewport.height())});
    if (world_size != world_size_ && framing_ == Framing::Free) framing_ = Framing::Fitted;
    world_size_ = world_size;
    if (framing_ == Framing::Fitted) fit();
    if (framing_ == Framing::Filled) fill();
}

float Camera::fitting_zoom() const {
    const Vec2 space = to_vec(viewport_.size());
    const Vec2 size = to_vec(world_size_);
    const float zoom = std::min(space.x / size.x, space.y / size.y);
    // A whole number of pixels for each cell is crispest, so the zoom is rounded down if that costs only a thin
    // margin.
    constexpr float least_share = 0.93F;
    return std::floor(zoom) >= zoom * least_share ? std::floor(zoom) : zoom;
}

void Camera::fit() {
    zoom_ = fitting_zoom();
    const Vec2 corner = middle() - to_vec(world_size_) * (zoom_ / 2);
    center_ = (middle() - to_vec(cell_at(corner))) * (1 / zoom_);
    framing_ = Framing::Fitted;
}

void Camera::fill() {
    const Vec2 space = to_vec(viewport_.size());
    const Vec2 size = to_vec(world_size_);
    zoom_ = std::max(space.x / size.x, space.y / size.y);
    center_ = {size.x / 2, size.y - space.y / zoom_ / 2};
    framing_ = Framing::Filled;
}

void Camera::zoom_at(Vec2 pixel, float factor) {
    constexpr float closest = 64;
    const Vec2 anchor = to_world(pixel);
    zoom_ = std::clamp(zoom_ * factor, fitting_zoom() / 2, std::max(closest, fitting_zoom()));
    pan(pixel - to_pixel(anchor));
}

void Camera::pan(Vec2 pixels) {
    const Vec2 wanted = center_ - pixels * (1 / zoom_);
    const Vec2 size = to_vec(world_size_);
    center_ = {std::clamp(wanted.x, 0.0F, size.x), std::clamp(wanted.y, 0.0F, size.y)};
    framing_ = Framing::Free;
}

bool Camera::follow(Vec2 cell) {
    if (is_fitted()) return false;
    // The target is clamped, so that the view does not show what lies beyond the world's edge.
    const auto within = [&](float wanted, int view, int world) {
        const float half = std::min(static_cast<float>(view) / zoom_, static_cast<float>(world)) / 2;
        return std::clamp(wanted, half, static_cast<float>(world) - half);
    };
    constexpr float easing = 0.12F;
    const Vec2 gap = Vec2{within(cell.x, viewport_.width(), world_size_.x),
                          within(cell.y, viewport_.height(), world_size_.y)} -
                     center_;
    if (length(gap) * zoom_ < 1) return false;
    center_ = center_ + gap * easing;
    framing_ = Framing::Free;
    return true;
}

Rect Camera::visible_cells() const {
    const Point first = cell_at(to_world(to_vec(viewport_.corner())));
    const Point last = cell_at(to_world(to_vec({viewport_.right, viewport_.bottom})));
    return Rect{first.x, first.y, last.x + 1, last.y + 1}.clipped_to(Rect::sized({}, world_size_));
}

Rect Camera::visible_pixels() const {
    const Point first = cell_at(to_pixel({}) + Vec2{0.5F, 0.5F});
    return Rect::sized(first, cell_at(to_pixel(to_vec(world_size_)) + Vec2{0.5F, 0.5F}) - first)
        .clipped_to(viewport_);
}

}  // namespace scree
