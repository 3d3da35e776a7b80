// The parts of a timeline that go back: undo, redo, travel and rewind.
#include "game/segment.hpp"

namespace scree {

std::int64_t Timeline::Moment::tick() const {
    return segment->first_tick + std::ranges::count(std::span(segment->steps).first(steps), nullptr);
}

int Timeline::Moment::world() const {
    return segment->world;
}

void Timeline::swap_present(std::deque<Bookmark>& from, std::deque<Bookmark>& to) {
    if (from.empty()) return;
    const Bookmark target = std::move(from.back());
    from.pop_back();
    remember(to, bookmark(now_, target.action));
    if (!std::exchange(target.moment.segment->keyframe, target.keyframe)) hold_keyframe(target.moment.segment);
    recompute(target.moment, false);
    tip_ = now_;
}

std::int64_t Timeline::first_tick() const {
    const Segment* segment = tip_.segment.get();
    while (segment->reaches_back()) segment = segment->before.segment.get();
    return segment->first_tick;
}

/// Returns the last moment of a tick, after all its commands, or the nearest moment that is reachable.
Timeline::Moment Timeline::find(std::int64_t tick) const {
    const Moment* end = &tip_;
    while (end->segment->first_tick > tick && end->segment->reaches_back()) end = &end->segment->before;
    Moment found{end->segment, 0};
    for (std::int64_t at = found.segment->first_tick; found.steps < end->steps; ++found.steps)
        if (!found.segment->steps[found.steps] && at++ >= tick) break;
    return found;
}

void Timeline::travel(std::int64_t tick) {
    recompute(find(tick), false);
}

void Timeline::rewind(int ticks) {
    const Moment target = find(world().tick - ticks);
    if (target == now_) return;
    const auto cached = rewind_cache_.find(target.steps);
    if (target.segment != cached_segment_ || cached == rewind_cache_.end()) return recompute(target, true);
    replace(std::make_unique<Sandbox>(cached->second, workers_), &cached->second);
    is_from_rewind_cache_ = true;
    idle_action_.reset();
    now_ = target;
}

void Timeline::recompute(const Moment& moment, bool fills_rewind_cache) {
    const Segment& segment = *moment.segment;
    const bool lies_ahead =
        !is_from_rewind_cache_ && moment.segment == now_.segment && moment.steps >= now_.steps;
    if (!lies_ahead) replace(std::make_unique<Sandbox>(*segment.keyframe, workers_), segment.keyframe.get());
    if (fills_rewind_cache) {
        rewind_cache_.clear();
        cached_segment_ = moment.segment;
    }
    for (std::size_t done = lies_ahead ? now_.steps : 0; done < moment.steps; ++done) {
        if (fills_rewind_cache && !segment.steps[done] && bytes_held() / 2 < memory_.budget)
            rewind_cache_.emplace(done, sandbox_->snapshot(images_));
        sandbox_->take(segment.steps[done]);
    }
    // The replayed commands complain again, and the player has seen those complaints already.
    take_complaints();
    take_printed();
    if (journal_) journal_->has_jumped = true;
    idle_action_.reset();
    now_ = moment;
    ++revision_;
}

}  // namespace scree
