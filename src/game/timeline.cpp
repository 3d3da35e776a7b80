// A timeline going forward, and what it keeps. timeline_travel.cpp has it going back.
#include "scree/game/timeline.hpp"

#include <utility>

#include "game/stretch.hpp"
#include "scree/game/hash.hpp"

namespace scree {

void Timeline::open(Scene scene, const SharedCatalogue& catalogue) {
    replace(std::make_unique<Sandbox>(std::move(scene), catalogue, workers_), nullptr);
    begin_stretch(Link::NewWorld);
}

void Timeline::open(const std::shared_ptr<const Snapshot>& snapshot) {
    replace(std::make_unique<Sandbox>(*snapshot, workers_), snapshot.get());
    begin_stretch(Link::NewWorld);
}

void Timeline::open(const Recording& save) {
    if (!save.takes.empty()) {
        const Moment before = now_;
        const Timings timings = sandbox_ ? sandbox_->timings() : Timings{};
        open(save.takes.back().start);
        for (const Step& step : save.takes.back().steps) take(step);
        sandbox_->carry_on_timing(timings);
        take_complaints();
        // Under other rules the steps lead elsewhere, and the world as it was saved is what counts.
        if (hash_of(*sandbox_) == hash_of(*save.end)) return;
        now_ = before;
    }
    open(save.end);
}

void Timeline::number_opened_world() {
    ++last_world_;
    for (Stretch* stretch = now_.stretch.get();; stretch = stretch->before.stretch.get()) {
        stretch->world = last_world_;
        if (!stretch->reaches_back()) return;
    }
}

void Timeline::number_cleared_world() {
    catch_up();
    begin_stretch(Link::Tick);
    now_.stretch->world = ++last_world_;
}

void Timeline::redefine(Redefine materials) {
    perform(std::move(materials));
    // The keyframe spares each later jump the work of renumbering the world.
    catch_up();
    begin_stretch(Link::Tick);
}

void Timeline::take(const Step& step) {
    branch();
    sandbox_->take(step);
    add_step(step);
}

void Timeline::add_step(const Step& step) {
    ++revision_;
    if (memory_.budget == 0 || (!step && sandbox_->backend() != nullptr)) return;
    now_.stretch->steps.push_back(step);
    tip_.steps = ++now_.steps;
    if (!step && world().tick % ticks_between_keyframes == 0) begin_stretch(Link::Tick);
}

void Timeline::hand_to(GpuBackend* backend) {
    if (backend == sandbox_->backend()) return;
    branch();
    catch_up();
    sandbox_->hand_to(backend);
    if (backend == nullptr) return;
    begin_stretch(Link::NewWorld);
    caught_up_revision_ = revision_;
}

/// If the backend has failed, the world goes back to the last keyframe, and what was drawn since is drawn
/// again.
void Timeline::catch_up() {
    GpuBackend* backend = sandbox_->backend();
    if (backend == nullptr) return;
    refresh();
    if (const auto keyframe = now_.stretch->keyframe; keyframe && !backend->failure().empty()) {
        replace(std::make_unique<Sandbox>(*keyframe, workers_), keyframe.get());
        for (const Step& step : now_.stretch->steps) sandbox_->take(step);
    }
    if (revision_ != caught_up_revision_) begin_stretch(Link::NewWorld);
    caught_up_revision_ = revision_;
}

void Timeline::replace(std::unique_ptr<Sandbox> sandbox, const Snapshot* source) {
    if (sandbox_) sandbox->carry_on_timing(sandbox_->timings());
    sandbox_ = std::move(sandbox);
    images_.switch_to(world(), source != nullptr ? &source->world : nullptr);
    is_glimpse_ = false;
    ++generation_;
    ++revision_;
}

std::shared_ptr<const Snapshot> Timeline::snapshot() {
    return std::make_shared<const Snapshot>(sandbox_->snapshot(images_));
}

void Timeline::begin_stretch(Link link) {
    const auto stretch = std::make_shared<Stretch>();
    stretch->before = now_;
    stretch->link = link;
    stretch->world = now_.stretch ? now_.stretch->world : 0;
    stretch->first_tick = world().tick;
    tip_ = now_ = {stretch, 0};
    ++revision_;
    if (memory_.budget == 0) return;
    stretch->keyframe = snapshot();
    if (memory_.records) stretch->hash = hash_of(*stretch->keyframe);
    hold_keyframe(stretch);
    trim();
}

void Timeline::hold_keyframe(const std::shared_ptr<Stretch>& stretch) {
    constexpr std::size_t usual_steps = 4096;  // bytes
    keyframe_bytes_ += held_.emplace_back(stretch, own_bytes(stretch->keyframe->world) + usual_steps).second;
}

void Timeline::trim() {
    // The last few seconds are worth more than the oldest of a thousand undo steps.
    constexpr std::size_t recent_keyframes = 10;
    while (bytes_held() > memory_.budget) {
        const bool spares_undo =
            undo_.size() > fewest_undo_steps || (undo_.size() > 1 && bytes_held() / 4 > memory_.budget);
        if (held_.size() <= recent_keyframes && spares_undo) {
            undo_.pop_front();
            continue;
        }
        if (held_.size() <= 1) return;
        const std::shared_ptr<Stretch> oldest = held_.front().first.lock();
        keyframe_bytes_ -= held_.front().second;
        held_.pop_front();
        if (!oldest || oldest == now_.stretch) continue;
        if (!memory_.records) oldest->before = {};
        if (!memory_.records || oldest->link == Link::Tick) oldest->keyframe.reset();
    }
}

/// Makes the present the end of the line, so that steps can be added.
void Timeline::branch() {
    if (is_glimpse_) recompute(now_, false);
    glimpses_.clear();
    glimpsed_.reset();
    if (now_ != tip_) remember(undo_, bookmark(tip_));
    if (now_.steps < now_.stretch->steps.size()) {
        now_.stretch = std::make_shared<Stretch>(*now_.stretch);
        now_.stretch->steps.resize(now_.steps);
        hold_keyframe(now_.stretch);
    }
    tip_ = now_;
}

void Timeline::mark() {
    branch();
    catch_up();
    remember(undo_, bookmark(now_, ++last_action_));
    redo_.clear();
    idle_action_.reset();
}

void Timeline::begin_action() {
    if (is_glimpse_) recompute(now_, false);
    catch_up();
    idle_action_ = bookmark(now_, ++last_action_);
}

bool Timeline::act(Command command) {
    const auto step = std::make_shared<const Command>(std::move(command));
    if (!idle_action_) {
        take(step);
        return true;
    }
    if (!sandbox_->attempt(*step)) return false;
    branch();
    remember(undo_, *std::exchange(idle_action_, std::nullopt));
    redo_.clear();
    add_step(step);
    return true;
}

Timeline::Bookmark Timeline::bookmark(const Moment& moment, int action) {
    return {moment, moment.stretch->keyframe, action};
}

void Timeline::remember(std::deque<Bookmark>& list, Bookmark bookmark) {
    list.push_back(std::move(bookmark));
    if (list.size() > most_undo_steps) list.pop_front();
}

Recording Timeline::save() {
    catch_up();
    Recording save{.end = snapshot()};
    if (!world().bodies.empty() && now_.steps > 0) save.takes = recent_takes(1);
    return save;
}

Recording Timeline::recording() {
    catch_up();
    std::vector<const Moment*> line;
    for (const Moment* moment = &now_; moment->stretch; moment = &moment->stretch->before)
        line.push_back(moment);

    Recording recording{.end = snapshot()};
    bool is_broken = true;
    for (; !line.empty(); line.pop_back()) {
        const Stretch& stretch = *line.back()->stretch;
        is_broken = is_broken || stretch.link != Link::Tick;
        if (is_broken && !stretch.keyframe) continue;
        if (std::exchange(is_broken, false)) recording.takes.push_back({.start = stretch.keyframe});
        Take& take = recording.takes.back();
        if (stretch.hash)
            take.checkpoints.push_back({take.steps.size(), *stretch.hash});
        else if (stretch.keyframe)
            take.checkpoints.push_back({take.steps.size(), 0, stretch.keyframe});
        std::ranges::copy(stretch.first_steps(line.back()->steps), std::back_inserter(take.steps));
    }
    return recording;
}

std::vector<Take> Timeline::recent_takes(std::size_t most) const {
    std::vector<Take> takes;
    for (const Moment* moment = &now_; takes.size() < most; moment = &moment->stretch->before) {
        const Stretch& stretch = *moment->stretch;
        takes.push_back({stretch.keyframe, stretch.first_steps(moment->steps)});
        if (!stretch.reaches_back()) break;
    }
    std::ranges::reverse(takes);
    return takes;
}

}  // namespace scree
