#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "scree/base/coords.hpp"
#include "scree/base/generic.hpp"
#include "scree/world/body.hpp"

namespace scree {

/// A spatial hash of numbered boxes, such as the footprints of bodies. It finds the boxes that may contain a
/// cell.
class BodyFinder {
public:
    BodyFinder() = default;
    explicit BodyFinder(std::span<const Body> bodies) {
        for (std::size_t index = 0; index < bodies.size(); ++index) add(index, bodies[index].footprint);
    }
    void add(std::size_t index, Rect box) {
        squares_of(box).for_each([&](Point square) { indices_[key_of(square)].push_back(index); });
    }

    std::span<const std::size_t> candidates(Point cell) const {
        const auto found = indices_.find(key_of({cell.x >> square_bits, cell.y >> square_bits}));
        return found == indices_.end() ? std::span<const std::size_t>() : found->second;
    }

    /// Returns the indices of the boxes that may overlap `box`, sorted and without repeats.
    std::vector<std::size_t> candidates(Rect box) const {
        std::vector<std::size_t> indices;
        squares_of(box).for_each(
            [&](Point square) { append(indices, candidates(square * (1 << square_bits))); });
        sort_and_drop_repeats(indices, std::identity());
        return indices;
    }

private:
    static constexpr int square_bits = 5;

    static Rect squares_of(Rect box) {
        return {box.left >> square_bits, box.top >> square_bits, (box.right >> square_bits) + 1,
                (box.bottom >> square_bits) + 1};
    }
    static int key_of(Point square) { return square.y * 4096 + square.x; }

    std::unordered_map<int, std::vector<std::size_t>> indices_;
};

}  // namespace scree
