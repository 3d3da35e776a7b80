#pragma once

#include "scree/render/renderer.hpp"

namespace scree {

/// A renderer that makes pictures of whole worlds, as the window would show them. It needs a current OpenGL
/// context, such as an `Offscreen`.
class WorldPainter {
public:
    /// A world is drawn at one pixel for each cell, and halved until it is no larger than about `largest`.
    WorldPainter(Style style, Point largest) : style_(style), largest_(largest) {}

    /// Advances the smoke and the flames. Call it after each tick whose smoke should show in a later picture.
    void follow(const World& world);
    Raster<Color> picture(const World& world);

private:
    void frame(const World& world);

    Renderer renderer_;
    Camera camera_;
    Style style_;
    Point largest_;
};

}  // namespace scree
