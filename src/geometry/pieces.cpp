#include <utility>
#include "scree/base/flood_fill.hpp"
#include "scree/geometry/shapes.hpp"

namespace scree {

std::vector<std::vector<Point>> connected_pieces(const Bitmap& bitmap) {
    std::vector<std::vector<Point>> pieces;
    Bitmap left = bitmap;
    const auto claim = [&](Point cell) {
        return left.bounds().contains(cell) && std::exchange(left[cell], 0) != 0;
    };
    bitmap.bounds().for_each([&](Point start) {
        if (claim(start)) pieces.push_back(flood_fill(start, four_neighbors, claim));
    });
    return pieces;
}

}  // namespace scree
