#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace scree {

/// A union-find structure with path halving. The representative of each set is its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    /// Adds an item in a set of its own, and returns it.
    int add() { return parents_.emplace_back(static_cast<int>(parents_.size())); }

    int find(int item) {
        while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
        return item;
    }

    void unite(int a, int b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<int> parents_;
};

}  // namespace scree
