#pragma once

#include <span>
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
        buckets_.resize(std::size_t{buckets_across} * buckets_across);
        squares_of(box).for_each([&](Point square) { buckets_[bucket_of(square)].push_back(index); });
    }

    std::span<const std::size_t> candidates(Point cell) const {
        if (buckets_.empty()) return {};
        return buckets_[bucket_of({cell.x >> square_bits, cell.y >> square_bits})];
    }

    /// Returns the indices of the boxes that may overlap `box` and that `is_wanted` accepts, sorted and without
    /// repeats.
    std::vector<std::size_t> find(Rect box, auto is_wanted) const {
        std::vector<std::size_t> indices;
        squares_of(box).for_each([&](Point square) {
            std::ranges::copy_if(candidates(square * (1 << square_bits)), std::back_inserter(indices),
                                 is_wanted);
        });
        sort_and_drop_repeats(indices, std::identity());
        return indices;
    }

private:
    static constexpr int square_bits = 5;
    /// The buckets repeat after this many squares along each axis.
    static constexpr int buckets_across = 32;

    /// No two of the squares have the same bucket.
    static Rect squares_of(Rect box) {
        const Point first{box.left >> square_bits, box.top >> square_bits};
        return {first.x, first.y, std::min((box.right >> square_bits) + 1, first.x + buckets_across),
                std::min((box.bottom >> square_bits) + 1, first.y + buckets_across)};
    }
    static int bucket_of(Point square) {
        return (square.y & (buckets_across - 1)) * buckets_across + (square.x & (buckets_across - 1));
    }

    std::vector<std::vector<std::size_t>> buckets_;
};

}  // namespace scree
