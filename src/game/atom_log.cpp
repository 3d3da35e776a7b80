#include "scree/game/atom_log.hpp"

#include <utility>

#include "scree/base/background.hpp"

namespace scree {

namespace {

/// The number of takes whose events are kept. Beyond this, the oldest are dropped.
constexpr std::size_t most_logs = 600;

bool starts_alike(const Take& a, const Take& b, std::size_t steps) {
    return steps <= std::min(a.steps.size(), b.steps.size()) &&
           std::ranges::equal(std::span(a.steps).first(steps), std::span(b.steps).first(steps));
}

}  // namespace

bool AtomLog::pick(const Timeline& timeline, Point cell) {
    const std::optional<Whereabouts> atom = atom_at(timeline.world(), cell);
    if (!atom) return false;
    close();
    const Take take = timeline.recent_takes(1).front();
    logs_.push_back({.take = take, .start = {take.steps.size(), *atom}, .end = atom});
    return true;
}

void AtomLog::close() {
    logs_.clear();
    is_stale_ = true;
    side_ = Side::Later;
    seconds_back_ = 0;
}

bool AtomLog::update(const Timeline& timeline) {
    if (pending_.valid()) {
        if (pending_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return true;
        TakeLog traced = pending_.get();
        if (!is_stale_) store(std::move(traced));
    }
    if (!is_open()) return false;
    const std::vector<Take> takes = timeline.recent_takes(most_logs);
    // The two directions take turns. A running game always has new ticks, so going forward first would never
    // leave time for going back.
    if (side_ == Side::Later) return work_backward(takes) || work_forward(takes);
    return work_forward(takes) || work_backward(takes);
}

bool AtomLog::work_backward(std::span<const Take> takes) {
    const TakeLog& first = logs_.front();
    if (!first.is_rooted) {
        start_tracing({first.take, first.start}, Side::Earlier);
        return true;
    }
    const auto same = std::ranges::find(takes, first.take.start, &Take::start);
    if (first.start.steps > 0 || same == takes.end() || same == takes.begin() ||
        seconds_back_ >= most_seconds_back)
        return false;
    ++seconds_back_;
    start_tracing({same[-1], {same[-1].steps.size(), first.start.where}}, Side::Earlier);
    return true;
}

bool AtomLog::work_forward(std::span<const Take> takes) {
    for (std::size_t index = takes.size(); index-- > 0;) {
        const Take& take = takes[index];
        const auto known =
            std::ranges::find(logs_, take.start, [](const TakeLog& each) { return each.take.start; });
        if (known == logs_.end()) continue;
        const bool is_traced = starts_alike(take, known->take, take.steps.size());
        if (is_traced && index + 1 == takes.size()) return false;

        // The timeline has gone on from this take, or has branched in it, so any later logs are dropped.
        logs_.erase(known + 1, logs_.end());
        const TakeLog& last = logs_.back();
        if (is_traced && take.steps.size() == last.take.steps.size()) {
            if (last.end) start_tracing({takes[index + 1], {0, *last.end}, true}, Side::Later);
        } else if (starts_alike(take, last.take, last.start.steps)) {
            start_tracing({take, last.start, last.is_rooted}, Side::Later);
        } else {
            close();
        }
        return pending_.valid();
    }
    return false;
}

void AtomLog::start_tracing(TakeLog log, Side side) {
    side_ = side;
    is_stale_ = false;
    pending_ = in_background([log = std::move(log)]() mutable {
        Workers workers(1);
        if (!std::exchange(log.is_rooted, true))
            log.start = first_sighting(log.take, log.start, workers).value_or(log.start);
        log.end = follow_atom(log.take, log.start, 0, workers,
                              [&](const AtomEvent& event) { log.events.push_back(event); });
        return std::move(log);
    });
}

void AtomLog::store(TakeLog log) {
    TakeLog& outermost = side_ == Side::Earlier ? logs_.front() : logs_.back();
    if (outermost.take.start == log.take.start)
        outermost = std::move(log);
    else
        logs_.insert(side_ == Side::Earlier ? logs_.begin() : logs_.end(), std::move(log));
    if (logs_.size() > most_logs) logs_.pop_front();
}

std::vector<const AtomEvent*> AtomLog::events_until(std::int64_t tick) const {
    std::vector<const AtomEvent*> events;
    for (const TakeLog& log : logs_)
        for (const AtomEvent& event : log.events)
            if (event.tick <= tick) events.push_back(&event);
    return events;
}

}  // namespace scree
