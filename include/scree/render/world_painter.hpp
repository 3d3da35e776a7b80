#pragma once

#include "scree/render/renderer.hpp"

namespace scree {

/// Draws whole worlds as the window would. It needs a current context, such as an `Offscreen`.
class WorldPainter {
public:
    /// A world is drawn at a pixel a cell, or halved until it is no larger than about `largest`.
    WorldPainter(Style style, Point largest) : style_(style), largest_(largest) {}

    /// To be called after each tick over which smoke and flames should keep their history.
    void follow(const World& world);
    Raster<Color> picture(const World& world);

private:
    void draw(const World& world);

    Renderer renderer_;
    Camera camera_;
    Style style_;
    Point largest_;
};

}  // namespace scree
