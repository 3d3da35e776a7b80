#include "scree/game/playback.hpp"

#include "scree/game/hash.hpp"

namespace scree {

Playback::Playback(Recording recording, Timeline& timeline) : recording_(std::move(recording)) {
    for (const Take& take : recording_.takes) ticks_left_ += std::ranges::count(take.steps, nullptr);
    timeline.open(is_over() ? recording_.end : recording_.takes.front().start);
    take_commands(timeline);
}

void Playback::advance(Timeline& timeline) {
    timeline.tick();
    if (is_over()) return;
    ++steps_;
    --ticks_left_;
    take_commands(timeline);
}

void Playback::take_commands(Timeline& timeline) {
    while (!is_over()) {
        const Take& take = recording_.takes[take_];
        for (; checkpoint_ < take.checkpoints.size() && take.checkpoints[checkpoint_].steps <= steps_;
             ++checkpoint_)
            if (!take.checkpoints[checkpoint_].unhashed)
                check(timeline.sandbox(), take.checkpoints[checkpoint_].hash);
        if (steps_ < take.steps.size()) {
            if (!take.steps[steps_]) return;
            timeline.take(take.steps[steps_++]);
            continue;
        }
        steps_ = checkpoint_ = 0;
        if (++take_ < recording_.takes.size()) {
            timeline.open(recording_.takes[take_].start);
            continue;
        }
        check(timeline.sandbox(), hash_of(*recording_.end));
        if (departure_) timeline.open(recording_.end);
    }
}

void Playback::check(const Sandbox& sandbox, std::uint64_t hash) {
    if (!departure_ && hash_of(sandbox) != hash) departure_ = sandbox.world().tick;
}

std::string departure_message(std::int64_t tick) {
    return "this recording was made under other rules, and departs from them by tick " + std::to_string(tick) +
           ". Its own last world is shown at its end.";
}

}  // namespace scree
