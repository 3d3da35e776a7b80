#pragma once

#include "scree/render/renderer.hpp"

namespace scree {

/// Draws whole worlds as the window would, with no display, through EGL.
class Studio {
public:
    /// Throws std::runtime_error if this machine cannot. A world is drawn at a pixel a cell, or halved until it
    /// is no larger than about `largest`.
    Studio(Style style, Point largest);
    ~Studio();
    Studio(const Studio&) = delete;
    Studio& operator=(const Studio&) = delete;

    /// To be called after each tick. Smoke and flames keep their history only over ticks that are `drawn`.
    void follow(const World& world, bool is_drawn);
    Raster<Color> picture(const World& world);

private:
    class Context;

    void draw(const World& world);

    std::unique_ptr<Context> context_;
    Renderer renderer_;
    Camera camera_;
    Style style_;
    Point largest_;
};

}  // namespace scree
