#include "scree/game/atom_log.hpp"

#include <utility>

#include "scree/base/background.hpp"

namespace scree {

namespace {

/// Beyond this the oldest go.
constexpr std::size_t most_chapters = 600;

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
    chapters_.push_back({.take = take, .start = {take.steps.size(), *atom}, .end = atom});
    return true;
}

void AtomLog::close() {
    chapters_.clear();
    is_stale_ = true;
    side_ = Side::Later;
    seconds_back_ = 0;
}

bool AtomLog::update(const Timeline& timeline) {
    if (writing_.valid()) {
        if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return true;
        Chapter written = writing_.get();
        if (!is_stale_) file(std::move(written));
    }
    if (!is_open()) return false;
    const std::vector<Take> takes = timeline.recent_takes(most_chapters);
    // In turns, since a running game always has more of the future.
    if (side_ == Side::Later) return work_backward(takes) || work_forward(takes);
    return work_forward(takes) || work_backward(takes);
}

bool AtomLog::work_backward(std::span<const Take> takes) {
    const Chapter& first = chapters_.front();
    if (!first.is_rooted) {
        write({first.take, first.start}, Side::Earlier);
        return true;
    }
    const auto same = std::ranges::find(takes, first.take.start, &Take::start);
    if (first.start.steps > 0 || same == takes.end() || same == takes.begin() ||
        seconds_back_ >= most_seconds_back)
        return false;
    ++seconds_back_;
    write({same[-1], {same[-1].steps.size(), first.start.where}}, Side::Earlier);
    return true;
}

bool AtomLog::work_forward(std::span<const Take> takes) {
    for (std::size_t index = takes.size(); index-- > 0;) {
        const Take& take = takes[index];
        const auto known =
            std::ranges::find(chapters_, take.start, [](const Chapter& each) { return each.take.start; });
        if (known == chapters_.end()) continue;
        const bool is_told = starts_alike(take, known->take, take.steps.size());
        if (is_told && index + 1 == takes.size()) return false;

        // Time has gone on from here, or has branched.
        chapters_.erase(known + 1, chapters_.end());
        const Chapter& last = chapters_.back();
        if (is_told && take.steps.size() == last.take.steps.size()) {
            if (last.end) write({takes[index + 1], {0, *last.end}, true}, Side::Later);
        } else if (starts_alike(take, last.take, last.start.steps)) {
            write({take, last.start, last.is_rooted}, Side::Later);
        } else {
            close();
        }
        return writing_.valid();
    }
    return false;
}

void AtomLog::write(Chapter chapter, Side side) {
    side_ = side;
    is_stale_ = false;
    writing_ = in_background([chapter = std::move(chapter)]() mutable {
        Workers workers(1);
        if (!std::exchange(chapter.is_rooted, true))
            chapter.start = first_sighting(chapter.take, chapter.start, workers).value_or(chapter.start);
        chapter.end = follow_atom(chapter.take, chapter.start, 0, workers,
                                  [&](const AtomEvent& event) { chapter.events.push_back(event); });
        return std::move(chapter);
    });
}

void AtomLog::file(Chapter chapter) {
    Chapter& outermost = side_ == Side::Earlier ? chapters_.front() : chapters_.back();
    if (outermost.take.start == chapter.take.start)
        outermost = std::move(chapter);
    else
        chapters_.insert(side_ == Side::Earlier ? chapters_.begin() : chapters_.end(), std::move(chapter));
    if (chapters_.size() > most_chapters) chapters_.pop_front();
}

std::vector<const AtomEvent*> AtomLog::events_until(std::int64_t tick) const {
    std::vector<const AtomEvent*> events;
    for (const Chapter& chapter : chapters_)
        for (const AtomEvent& event : chapter.events)
            if (event.tick <= tick) events.push_back(&event);
    return events;
}

}  // namespace scree
