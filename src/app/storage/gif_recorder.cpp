#include "app/storage/gif_recorder.hpp"

namespace scree {

void GifRecorder::toggle() {
    if (animation_) return stop();
    animation_.emplace();
    notices_.show_info("Recording a GIF of the view. Choose \"Record a GIF\" again to end it.");
}

void GifRecorder::stop() {
    if (!animation_) return;
    if (animation_->frames() > 0)
        storage_.save_animation(std::move(*animation_));
    else
        notices_.show_info("No time passed, so there is no GIF.");
    animation_.reset();
}

bool GifRecorder::wants_frame_at(std::int64_t tick) const {
    return animation_ && std::abs(tick - last_tick_) >= Animation::ticks_per_frame;
}

void GifRecorder::add_frame(const Picture& frame, std::int64_t tick) {
    const std::int64_t ticks = std::abs(tick - std::exchange(last_tick_, tick));
    animation_->add(shrunk(frame, fitted(frame.size(), Animation::largest_frame)),
                    animation_->frames() == 0 ? Animation::ticks_per_frame : ticks);
    if (animation_->is_full()) stop();
}

}  // namespace scree
