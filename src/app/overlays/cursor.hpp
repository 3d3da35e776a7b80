#pragma once

#include "app/overlays/canvas.hpp"
#include "app/overlays/overlays.hpp"

namespace scree {

/// The overlay at the pointer: the brush's outline or a preview of what the tool is about to do, the readout of
/// a drag, and the magnifier.
class Cursor {
public:
    Cursor(const Game& game, Editor& editor, const Camera& camera, const AtomLog& atom_log)
        : game_(game), editor_(editor), camera_(camera), atom_log_(atom_log) {}

    void draw(const Gui& gui, std::optional<Point> cell);

private:
    void update_preview(std::optional<Point> cell);
    /// Draws the preview as a camera sees it.
    void draw_preview(const Gui& gui, const Camera& camera) const;
    /// Returns the pixels that it has covered.
    Rect draw_magnifier(const Gui& gui, Point cell) const;

    const Game& game_;
    Editor& editor_;
    const Camera& camera_;
    const AtomLog& atom_log_;

    Toolbox::Preview preview_;
    // These three are for the clip that is being pasted or moved. The area is empty if there is none.
    std::shared_ptr<const Clip> clip_;
    std::optional<Image> clip_image_;
    Rect clip_area_;
    bool is_moving_area_ = false;
};

}  // namespace scree
