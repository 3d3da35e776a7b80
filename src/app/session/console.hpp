#pragma once

#include <deque>

#include "scree/world/scripts.hpp"

namespace scree {

/// The latest lines that scripts have printed, the newest last.
class Console {
public:
    struct Line {
        PrintedLine printed;
        std::int64_t times = 1;  ///< A line that repeats the one before is only counted.
    };

    const std::deque<Line>& lines() const { return lines_; }
    void clear() { lines_.clear(); }
    void add(const PrintedLine& line) {
        constexpr std::size_t most_kept = 100;
        if (!lines_.empty() && lines_.back().printed.material == line.material &&
            lines_.back().printed.text == line.text)
            ++lines_.back().times;
        else
            lines_.push_back({line});
        if (lines_.size() > most_kept) lines_.pop_front();
    }

private:
    std::deque<Line> lines_;
};

}  // namespace scree
