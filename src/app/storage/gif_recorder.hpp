#pragma once

#include "app/storage/storage.hpp"

namespace scree {

/// The recorder of an animated GIF of the view. The window gives it the frames.
class GifRecorder {
public:
    GifRecorder(Storage& storage, Notices& notices) : storage_(storage), notices_(notices) {}

    bool is_recording() const { return animation_.has_value(); }
    std::size_t frames() const { return animation_ ? animation_->frames() : 0; }

    void toggle();
    /// Ends the recording, if there is one, and starts writing the GIF.
    void stop();

    /// Whether it is recording, and enough ticks have passed since the last frame.
    bool wants_frame_at(std::int64_t tick) const;
    /// Adds a frame that `wants_frame_at` has asked for. The recording stops when the GIF is full.
    void add_frame(const Picture& frame, std::int64_t tick);

private:
    Storage& storage_;
    Notices& notices_;
    std::optional<Animation> animation_;
    std::int64_t last_tick_ = -Animation::ticks_per_frame;
};

}  // namespace scree
