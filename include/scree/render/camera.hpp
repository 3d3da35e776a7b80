#pragma once

#include "scree/base/coords.hpp"

namespace scree {

/// Maps cells to framebuffer pixels, y down. It keeps the whole world in view until it is moved.
class Camera {
public:
    /// Says where the world is to be drawn, and how large it is.
    void frame(Rect viewport, Point world_size);

    void fit();
    void zoom_at(Vec2 pixel, float factor);
    void pan(Vec2 pixels);
    /// Eases toward a cell, unless the whole world is in view. Returns whether it moved.
    bool follow(Vec2 cell);

    Rect viewport() const { return viewport_; }
    float pixels_per_cell() const { return zoom_; }
    Vec2 to_pixel(Vec2 cell) const { return (cell - center_) * zoom_ + middle(); }
    Vec2 to_world(Vec2 pixel) const { return (pixel - middle()) * (1 / zoom_) + center_; }
    Rect visible_cells() const;
    /// The part of the viewport that has the world in it.
    Rect visible_pixels() const;
    void center_on(Vec2 cell) { pan(middle() - to_pixel(cell)); }

private:
    Vec2 middle() const { return to_vec(viewport_.corner()) + to_vec(viewport_.size()) * 0.5F; }
    float fitting_zoom() const;

    Rect viewport_{0, 0, 1, 1};
    Point world_size_{1, 1};
    Vec2 center_;
    float zoom_ = 1;
    bool fitted_ = true;
};

}  // namespace scree
