#pragma once

#include "scree/base/coords.hpp"

#include <cstdint>

namespace scree {

/// The mapping from cells to framebuffer pixels, with y down. It keeps the whole world in view until it is
/// zoomed or panned.
class Camera {
public:
    /// Returns a camera that shows a point in the middle of a viewport, at some pixels for each cell.
    static Camera centered(Rect viewport, Point world_size, Vec2 center, float zoom);

    /// Sets the pixels in which the world is drawn, and the world's size in cells.
    void frame(Rect viewport, Point world_size);

    /// Shows the whole world.
    void fit();
    /// Zooms in until the world covers the viewport, and shows the middle of its floor.
    void fill();
    bool is_fitted() const { return framing_ == Framing::Fitted; }
    void zoom_at(Vec2 pixel, float factor);
    void pan(Vec2 pixels);
    /// Moves the view a step toward a cell, unless it is fitted to the whole world. Returns whether it moved.
    bool follow(Vec2 cell);

    Rect viewport() const { return viewport_; }
    float pixels_per_cell() const { return zoom_; }
    Vec2 to_pixel(Vec2 cell) const { return (cell - center_) * zoom_ + middle(); }
    Vec2 to_world(Vec2 pixel) const { return (pixel - middle()) * (1 / zoom_) + center_; }
    Rect visible_cells() const;
    /// Returns the part of the viewport that the world covers.
    Rect visible_pixels() const;
    void center_on(Vec2 cell) { pan(middle() - to_pixel(cell)); }

private:
    /// How the view follows a change of the viewport.
    enum class Framing : std::uint8_t { Fitted, Filled, Free };

    Vec2 middle() const { return to_vec(viewport_.corner()) + to_vec(viewport_.size()) * 0.5F; }
    float fitting_zoom() const;

    Rect viewport_{0, 0, 1, 1};
    Point world_size_{1, 1};
    Vec2 center_;
    float zoom_ = 1;
    Framing framing_ = Framing::Fitted;
};

}  // namespace scree
