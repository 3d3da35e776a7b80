#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "scree/base/coords.hpp"
#include "scree/world/body.hpp"

namespace scree {

/// Finds which of some boxes may hold a cell.
class BodyFinder {
public:
    BodyFinder() = default;
    explicit BodyFinder(std::span<const Body> bodies) {
        for (std::size_t index = 0; index < bodies.size(); ++index) add(index, bodies[index].footprint);
    }
    void add(std::size_t index, Rect box) {
        const Rect squares{box.left >> square_bits, box.top >> square_bits, (box.right >> square_bits) + 1,
                           (box.bottom >> square_bits) + 1};
        squares.for_each([&](Point square) { indices_[key_of(square)].push_back(index); });
    }

    std::span<const std::size_t> near(Point cell) const {
        const auto found = indices_.find(key_of({cell.x >> square_bits, cell.y >> square_bits}));
        return found == indices_.end() ? std::span<const std::size_t>() : found->second;
    }

private:
    static constexpr int square_bits = 5;

    static int key_of(Point square) { return square.y * 4096 + square.x; }

    std::unordered_map<int, std::vector<std::size_t>> indices_;
};

}  // namespace scree
