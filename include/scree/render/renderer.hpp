#pragma once

#include <memory>
#include <span>

#include "scree/render/camera.hpp"
#include "scree/render/cell_source.hpp"
#include "scree/render/pass_times.hpp"
#include "scree/render/quality.hpp"
#include "scree/render/view_mode.hpp"
#include "scree/world/backdrop.hpp"

namespace scree {

/// The color of the window around the camera's viewport, so that panels need not blend a background of their
/// own.
inline constexpr Color surround_color{26, 28, 35};

struct Style {
    ViewMode mode = ViewMode::Normal;
    Quality quality = Quality::Full;
    Backdrop backdrop = Backdrop::Dusk;
    bool flashes = true;  ///< Whether blasts flash and shake the view.

    friend bool operator==(Style, Style) = default;
};

/// The renderer of worlds. It needs a current OpenGL 3.3 context for as long as it lives.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Discards all that is cached about the last world. Call it before drawing a different one.
    void forget_world();
    /// Takes the events of the ticks since the last picture, to show the blasts among them.
    void note(std::span<const Event> events);
    /// Draws what the camera sees into a texture. Smoke and flames advance by the ticks since the last call.
    void draw(const World& world, const Camera& camera, Style style, const CellSource* source = nullptr);
    /// Advances the smoke and the like as `draw` does, but makes no picture, which is several times quicker.
    void follow(const World& world, const Camera& camera, Style style);
    /// Scales the picture that `draw` made into the window.
    void show(const Camera& camera, Point framebuffer_size);
    /// Has the passes of `draw` add their times to `times` from now on. It may be null.
    void time_passes(PassTimes* times);
    /// Returns whether effects are still animating, so that the picture would change over time even in a world
    /// at rest.
    bool is_lively() const;
    int chunks_uploaded() const { return chunks_uploaded_; }

    /// Reads back the lit picture of the cells in view. It has a pixel for each cell, or fewer if cells were
    /// smaller than pixels.
    Raster<Color> read_cells(const Camera& camera) const;
    /// Reads back an area of the window, as it has been drawn so far.
    static Raster<Color> read_window(Rect area, Point framebuffer_size);

private:
    class Passes;
    std::unique_ptr<Passes> passes_;
    int chunks_uploaded_ = 0;
};

}  // namespace scree
