// A timeline going back: undo, redo and rewind.
#include "game/stretch.hpp"

namespace scree {

std::int64_t Timeline::Moment::tick() const {
    return stretch->first_tick + std::ranges::count(std::span(stretch->steps).first(steps), nullptr);
}

int Timeline::Moment::world() const {
    return stretch->world;
}

void Timeline::swap_present(std::deque<Bookmark>& from, std::deque<Bookmark>& to) {
    if (from.empty()) return;
    const Bookmark target = std::move(from.back());
    from.pop_back();
    remember(to, bookmark(now_, target.action));
    if (!std::exchange(target.moment.stretch->keyframe, target.keyframe)) hold_keyframe(target.moment.stretch);
    recompute(target.moment, false);
    tip_ = now_;
}

std::int64_t Timeline::first_tick() const {
    const Stretch* stretch = tip_.stretch.get();
    while (stretch->reaches_back()) stretch = stretch->before.stretch.get();
    return stretch->first_tick;
}

/// The last moment of a tick, or the nearest within reach.
Timeline::Moment Timeline::find(std::int64_t tick) const {
    const Moment* end = &tip_;
    while (end->stretch->first_tick > tick && end->stretch->reaches_back()) end = &end->stretch->before;
    Moment found{end->stretch, 0};
    for (std::int64_t at = found.stretch->first_tick; found.steps < end->steps; ++found.steps)
        if (!found.stretch->steps[found.steps] && at++ >= tick) break;
    return found;
}

void Timeline::travel(std::int64_t tick) {
    recompute(find(tick), false);
}

void Timeline::rewind(int ticks) {
    const Moment target = find(world().tick - ticks);
    if (target == now_) return;
    const auto glimpse = glimpses_.find(target.steps);
    if (target.stretch != glimpsed_ || glimpse == glimpses_.end()) return recompute(target, true);
    replace(std::make_unique<Sandbox>(glimpse->second, workers_), &glimpse->second);
    is_glimpse_ = true;
    idle_action_.reset();
    now_ = target;
}

void Timeline::recompute(const Moment& moment, bool keeps_glimpses) {
    const Stretch& stretch = *moment.stretch;
    const bool lies_ahead = !is_glimpse_ && moment.stretch == now_.stretch && moment.steps >= now_.steps;
    if (!lies_ahead) replace(std::make_unique<Sandbox>(*stretch.keyframe, workers_), stretch.keyframe.get());
    if (keeps_glimpses) {
        glimpses_.clear();
        glimpsed_ = moment.stretch;
    }
    for (std::size_t done = lies_ahead ? now_.steps : 0; done < moment.steps; ++done) {
        if (keeps_glimpses && !stretch.steps[done] && bytes_held() / 2 < memory_.budget)
            glimpses_.emplace(done, sandbox_->snapshot(images_));
        sandbox_->take(stretch.steps[done]);
    }
    // The player has heard these complaints once already.
    take_complaints();
    idle_action_.reset();
    now_ = moment;
    ++revision_;
}

}  // namespace scree
