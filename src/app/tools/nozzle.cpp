#include "app/tools/nozzle.hpp"

#include <algorithm>
#include <utility>

namespace scree {

void Nozzle::skip_to_end(std::span<const Point> path) {
    *this = {};
    place_ = center_of(path.back());
    next_ = known_ = path.size();
}

std::vector<Point> Nozzle::advance(std::span<const Point> path) {
    constexpr int longest_lag = 8;  // ticks
    ticks_since_batch_ = std::min(ticks_since_batch_ + 1, longest_lag);
    if (std::exchange(known_, path.size()) != path.size()) ticks_left_ = std::exchange(ticks_since_batch_, 0);
    return move(path, std::max(1, std::exchange(ticks_left_, std::max(0, ticks_left_ - 1))));
}

std::vector<Point> Nozzle::finish(std::span<const Point> path) {
    return move(path, 1);
}

/// Covers one in `ticks` of the way that is left.
std::vector<Point> Nozzle::move(std::span<const Point> path, int ticks) {
    float way = 0;
    for (Vec2 last = place_; const Point cell : path.subspan(next_))
        way += length(center_of(cell) - std::exchange(last, center_of(cell)));
    way /= static_cast<float>(ticks);
    std::vector<Point> swept{cell_at(place_)};
    for (; next_ < path.size(); ++next_) {
        const Vec2 leg = center_of(path[next_]) - place_;
        if (ticks > 1 && length(leg) > way) {
            place_ = place_ + leg * (way / length(leg));
            break;
        }
        way -= length(leg);
        place_ = center_of(path[next_]);
        swept.push_back(path[next_]);
    }
    if (swept.size() == 1 || swept.back() != cell_at(place_)) swept.push_back(cell_at(place_));
    return swept;
}

}  // namespace scree
