// The parts of a timeline that record history and limit its memory. timeline_travel.cpp has those that go back.
#include "scree/game/timeline.hpp"

#include <utility>

#include "game/segment.hpp"
#include "scree/game/hash.hpp"

namespace scree {

void Timeline::open(Scene scene, const SharedCatalogue& catalogue) {
    replace(std::make_unique<Sandbox>(std::move(scene), catalogue, workers_), nullptr);
    begin_segment(Link::NewWorld);
}

void Timeline::open(const std::shared_ptr<const Snapshot>& snapshot) {
    replace(std::make_unique<Sandbox>(*snapshot, workers_), snapshot.get());
    begin_segment(Link::NewWorld);
}

void Timeline::open(const Recording& save) {
    if (!save.takes.empty()) {
        const Moment before = now_;
        const Timings timings = sandbox_ ? sandbox_->timings() : Timings{};
        open(save.takes.back().start);
        for (const Step& step : save.takes.back().steps) take(step);
        sandbox_->carry_on_timing(timings);
        take_complaints();
        // If the save was made under other rules, the replay ends in a different world. The saved snapshot is
        // then opened in its place.
        if (hash_of(*sandbox_) == hash_of(*save.end)) return;
        now_ = before;
    }
    open(save.end);
}

void Timeline::number_opened_world() {
    ++last_world_;
    for (Segment* segment = now_.segment.get();; segment = segment->before.segment.get()) {
        segment->world = last_world_;
        if (!segment->reaches_back()) return;
    }
}

void Timeline::number_cleared_world() {
    sync_with_gpu();
    begin_segment(Link::Tick);
    now_.segment->world = ++last_world_;
}

void Timeline::redefine(Redefine materials) {
    perform(std::move(materials));
    // A keyframe is taken here, so that later jumps need not renumber the world's materials again.
    sync_with_gpu();
    begin_segment(Link::Tick);
}

void Timeline::take(const Step& step) {
    branch();
    sandbox_->take(step);
    add_step(step);
}

void Timeline::add_step(const Step& step) {
    ++revision_;
    if (journal_) journal_->steps.push_back(step);
    if (memory_.budget == 0 || (!step && sandbox_->backend() != nullptr)) return;
    now_.segment->steps.push_back(step);
    tip_.steps = ++now_.steps;
    if (!step && world().tick % ticks_between_keyframes == 0) begin_segment(Link::Tick);
}

void Timeline::hand_to(GpuBackend* backend) {
    if (backend == sandbox_->backend()) return;
    branch();
    sync_with_gpu();
    sandbox_->hand_to(backend);
    if (backend == nullptr) return;
    begin_segment(Link::NewWorld);
    synced_revision_ = revision_;
}

/// Fetches the world from the GPU backend, if there is one, and takes a keyframe if it has changed. If the
/// backend has failed, the world goes back to the last keyframe, and the commands since then are applied again.
void Timeline::sync_with_gpu() {
    GpuBackend* backend = sandbox_->backend();
    if (backend == nullptr) return;
    refresh();
    if (const auto keyframe = now_.segment->keyframe; keyframe && !backend->failure().empty()) {
        replace(std::make_unique<Sandbox>(*keyframe, workers_), keyframe.get());
        for (const Step& step : now_.segment->steps) sandbox_->take(step);
    }
    if (revision_ != synced_revision_) begin_segment(Link::NewWorld);
    synced_revision_ = revision_;
}

void Timeline::replace(std::unique_ptr<Sandbox> sandbox, const Snapshot* source) {
    if (sandbox_) sandbox->carry_on_timing(sandbox_->timings());
    sandbox_ = std::move(sandbox);
    images_.switch_to(world(), source != nullptr ? &source->world : nullptr);
    is_from_rewind_cache_ = false;
    if (journal_) journal_->has_jumped = true;
    ++generation_;
    ++revision_;
}

std::shared_ptr<const Snapshot> Timeline::snapshot() {
    return std::make_shared<const Snapshot>(sandbox_->snapshot(images_));
}

void Timeline::begin_segment(Link link) {
    const auto segment = std::make_shared<Segment>();
    segment->before = now_;
    segment->link = link;
    segment->world = now_.segment ? now_.segment->world : 0;
    segment->first_tick = world().tick;
    tip_ = now_ = {segment, 0};
    ++revision_;
    if (memory_.budget == 0) return;
    segment->keyframe = snapshot();
    if (memory_.records) segment->hash = hash_of(*segment->keyframe);
    hold_keyframe(segment);
    trim();
}

void Timeline::hold_keyframe(const std::shared_ptr<Segment>& segment) {
    constexpr std::size_t usual_steps = 4096;  // an allowance for the steps, in bytes
    keyframe_bytes_ += held_.emplace_back(segment, own_bytes(segment->keyframe->world) + usual_steps).second;
}

void Timeline::trim() {
    // The keyframes of the last few seconds are worth more than the oldest undo steps, so those steps go first.
    constexpr std::size_t recent_keyframes = 10;
    while (bytes_held() > memory_.budget) {
        const bool spares_undo =
            undo_.size() > fewest_undo_steps || (undo_.size() > 1 && bytes_held() / 4 > memory_.budget);
        if (held_.size() <= recent_keyframes && spares_undo) {
            undo_.pop_front();
            continue;
        }
        if (held_.size() <= 1) return;
        const std::shared_ptr<Segment> oldest = held_.front().first.lock();
        keyframe_bytes_ -= held_.front().second;
        held_.pop_front();
        if (!oldest || oldest == now_.segment) continue;
        if (!memory_.records) oldest->before = {};
        if (!memory_.records || oldest->link == Link::Tick) oldest->keyframe.reset();
    }
}

/// Makes the present the latest moment of history, so that steps can be added. Any later steps stay reachable
/// through undo.
void Timeline::branch() {
    if (is_from_rewind_cache_) recompute(now_, false);
    rewind_cache_.clear();
    cached_segment_.reset();
    if (now_ != tip_) remember(undo_, bookmark(tip_));
    if (now_.steps < now_.segment->steps.size()) {
        now_.segment = std::make_shared<Segment>(*now_.segment);
        now_.segment->steps.resize(now_.steps);
        hold_keyframe(now_.segment);
    }
    tip_ = now_;
}

void Timeline::mark() {
    branch();
    sync_with_gpu();
    remember(undo_, bookmark(now_, ++last_action_));
    redo_.clear();
    idle_action_.reset();
}

void Timeline::begin_action() {
    if (is_from_rewind_cache_) recompute(now_, false);
    sync_with_gpu();
    idle_action_ = bookmark(now_, ++last_action_);
}

bool Timeline::act(Command command) {
    const auto step = std::make_shared<const Order>(Order{std::move(command)});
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
    return {moment, moment.segment->keyframe, action};
}

void Timeline::remember(std::deque<Bookmark>& list, Bookmark bookmark) {
    list.push_back(std::move(bookmark));
    if (list.size() > most_undo_steps) list.pop_front();
}

Recording Timeline::save() {
    sync_with_gpu();
    Recording save{.end = snapshot()};
    if (!world().bodies.empty() && now_.steps > 0) save.takes = recent_takes(1);
    return save;
}

Recording Timeline::recording() {
    sync_with_gpu();
    std::vector<const Moment*> line;
    for (const Moment* moment = &now_; moment->segment; moment = &moment->segment->before)
        line.push_back(moment);

    Recording recording{.end = snapshot()};
    bool is_broken = true;
    for (; !line.empty(); line.pop_back()) {
        const Segment& segment = *line.back()->segment;
        is_broken = is_broken || segment.link != Link::Tick;
        if (is_broken && !segment.keyframe) continue;
        if (std::exchange(is_broken, false)) recording.takes.push_back({.start = segment.keyframe});
        Take& take = recording.takes.back();
        if (segment.hash)
            take.checkpoints.push_back({take.steps.size(), *segment.hash});
        else if (segment.keyframe)
            take.checkpoints.push_back({take.steps.size(), 0, segment.keyframe});
        std::ranges::copy(segment.first_steps(line.back()->steps), std::back_inserter(take.steps));
    }
    return recording;
}

std::vector<Take> Timeline::recent_takes(std::size_t most) const {
    std::vector<Take> takes;
    for (const Moment* moment = &now_; takes.size() < most; moment = &moment->segment->before) {
        const Segment& segment = *moment->segment;
        takes.push_back({segment.keyframe, segment.first_steps(moment->steps)});
        if (!segment.reaches_back()) break;
    }
    std::ranges::reverse(takes);
    return takes;
}

}  // namespace scree
