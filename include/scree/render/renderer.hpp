#pragma once

#include <memory>

#include "scree/render/camera.hpp"
#include "scree/render/view_mode.hpp"

namespace scree {

/// Fills the window around the camera's viewport, so that panels need not blend a background of their own.
inline constexpr Color surround_color{26, 28, 35};

struct Style {
    ViewMode mode = ViewMode::Normal;
    bool effects = true;

    friend bool operator==(Style, Style) = default;
};

/// Draws a world. It needs a current OpenGL 3.3 context for as long as it lives.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// To be called when the next world drawn is not the last one.
    void forget_world();
    void draw(const World& world, const Camera& camera, Style style, Point framebuffer_size);
    int chunks_uploaded() const { return chunks_uploaded_; }

    /// The cells that were in view, with their light: a pixel for each, or fewer if they were that small.
    Raster<Color> read_cells(const Camera& camera) const;
    /// Pixels of the window, as it has been drawn so far.
    static Raster<Color> read_window(Rect area, Point framebuffer_size);

private:
    class Passes;
    std::unique_ptr<Passes> passes_;
    int chunks_uploaded_ = 0;
};

}  // namespace scree
