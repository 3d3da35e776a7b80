#pragma once

#include <optional>
#include <utility>

#include "scree/game/timeline.hpp"

namespace scree {

/// A keyframe and the steps up to the next. Steps are only ever added, so a moment in it stays true.
struct Timeline::Segment {
    Moment before;
    Link link = Link::NewWorld;
    int world = 0;
    std::int64_t first_tick = 0;
    std::shared_ptr<const Snapshot> keyframe;  ///< null once it has gone over the budget
    std::optional<std::uint64_t> hash;
    std::vector<Step> steps;

    Segment() = default;
    Segment(const Segment&) = default;
    Segment& operator=(const Segment&) = delete;
    /// An hour is thousands of links, too many to let go of by recursion.
    ~Segment() {
        std::shared_ptr<Segment> next = std::move(before.segment);
        while (next.use_count() == 1) next = std::shared_ptr(std::move(next->before.segment));
    }

    /// Whether travel can go on into the one before.
    bool reaches_back() const { return link != Link::NewWorld && before.segment && before.segment->keyframe; }
    std::vector<Step> first_steps(std::size_t count) const {
        return {steps.begin(), steps.begin() + static_cast<std::ptrdiff_t>(count)};
    }
};

}  // namespace scree
