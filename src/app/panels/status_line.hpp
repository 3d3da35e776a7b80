#pragma once

#include "app/editing/editor.hpp"
#include "app/session/view_options.hpp"
#include "app/storage/gif_recorder.hpp"

namespace scree {

/// The text at the right end of the time bar. It reports a write or a recording that is under way, or else the
/// cell under the pointer, or else the tool and the material.
class StatusLine {
public:
    StatusLine(const Game& game, const Editor& editor, const Storage& storage, const Autosaver& autosaver,
               const GifRecorder& gif, const ViewOptions& view)
        : game_(game), editor_(editor), storage_(storage), autosaver_(autosaver), gif_(gif), view_(view) {}

    /// While a tick is running, this is the text from before the tick. The touch layout has no line for it, so
    /// there it is empty unless there is something to report.
    const std::string& text(std::optional<Point> hovered, bool is_touch_layout);

private:
    /// The report of a write or a recording that is under way, or an empty string.
    std::string news() const;
    std::string compose(std::optional<Point> hovered, bool is_touch_layout) const;

    const Game& game_;
    const Editor& editor_;
    const Storage& storage_;
    const Autosaver& autosaver_;
    const GifRecorder& gif_;

    const ViewOptions& view_;
    std::string text_;
};

}  // namespace scree
