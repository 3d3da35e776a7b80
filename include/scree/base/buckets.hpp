#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace scree {

/// Many short lists in one array, as in a compressed sparse row matrix. Filling them is a counting sort, which
/// allocates nothing for each list.
template <class Value>
class Buckets {
public:
    /// Makes `count` lists. `list_all(add)` must call `add(list, value)` for each value, and is run twice.
    void fill(std::size_t count, auto list_all) {
        starts_.assign(count + 2, 0);
        list_all([&](std::size_t list, const Value&) { ++starts_[list + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        values_.resize(starts_.back());
        list_all([&](std::size_t list, const Value& value) { values_[starts_[list + 1]++] = value; });
    }

    /// The values of a list, in the order in which they were added.
    std::span<Value> operator[](std::size_t list) {
        return std::span(values_).subspan(starts_[list], starts_[list + 1] - starts_[list]);
    }
    std::span<const Value> operator[](std::size_t list) const {
        return std::span(values_).subspan(starts_[list], starts_[list + 1] - starts_[list]);
    }

private:
    std::vector<int> starts_;
    std::vector<Value> values_;
};

}  // namespace scree
