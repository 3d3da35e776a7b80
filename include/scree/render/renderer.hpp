#pragma once

#include <memory>
#include <span>

#include "scree/render/camera.hpp"
#include "scree/render/cell_source.hpp"
#include "scree/render/quality.hpp"
#include "scree/render/view_mode.hpp"
#include "scree/world/backdrop.hpp"

namespace scree {

/// Fills the window around the camera's viewport, so that panels need not blend a background of their own.
inline constexpr Color surround_color{26, 28, 35};

struct Style {
    ViewMode mode = ViewMode::Normal;
    Quality quality = Quality::Full;
    Backdrop backdrop = Backdrop::Dusk;
    bool flashes = true;  ///< and shake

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
    /// Of the ticks since the last picture.
    void note(std::span<const Event> events);
    /// Makes the picture of what the camera sees. Smoke and flames move on by the ticks since the last.
    void draw(const World& world, const Camera& camera, Style style, const CellSource* source = nullptr);
    /// Puts that picture in the window.
    void show(const Camera& camera, Point framebuffer_size);
    /// Waits until all that has been asked of OpenGL is drawn, so that it can be timed.
    static void finish();
    /// Whether the picture would change as time passes, even in a world at rest.
    bool is_lively() const;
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
