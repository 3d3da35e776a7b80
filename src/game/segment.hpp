#pragma once

#include <optional>
#include <utility>

#include "scree/game/timeline.hpp"

namespace scree {

/// A segment of history: a keyframe, and the steps up to the next keyframe. Steps are only ever appended, so a
/// `Moment` that points into a segment stays valid.
struct Timeline::Segment {
    Moment before;
    Link link = Link::NewWorld;
    int world = 0;
    std::int64_t first_tick = 0;
    /// This is null once the keyframe has been dropped to meet the memory budget.
    std::shared_ptr<const Snapshot> keyframe;
    std::optional<std::uint64_t> hash;
    std::vector<Step> steps;

    Segment() = default;
    Segment(const Segment&) = default;
    Segment& operator=(const Segment&) = delete;
    /// Frees the chain of earlier segments in a loop. An hour of play has thousands, too many to free by
    /// recursion.
    ~Segment() {
        std::shared_ptr<Segment> next = std::move(before.segment);
        while (next.use_count() == 1) next = std::shared_ptr(std::move(next->before.segment));
    }

    /// Returns whether `travel` can go back from this segment into the one before.
    bool reaches_back() const { return link != Link::NewWorld && before.segment && before.segment->keyframe; }
    std::vector<Step> first_steps(std::size_t count) const {
        return {steps.begin(), steps.begin() + static_cast<std::ptrdiff_t>(count)};
    }
};

}  // namespace scree
