#include "scree/geometry/shapes.hpp"

namespace scree {

std::vector<std::vector<Point>> connected_pieces(const Bitmap& bitmap) {
    std::vector<std::vector<Point>> pieces;
    Bitmap left = bitmap;
    bitmap.bounds().for_each([&](Point start) {
        if (left[start] == 0) return;
        left[start] = 0;
        std::vector<Point>& piece = pieces.emplace_back(1, start);
        for (std::size_t next = 0; next < piece.size(); ++next) {
            for (const Point offset : four_neighbors) {
                const Point cell = piece[next] + offset;
                if (left.at(cell) == 0) continue;
                left[cell] = 0;
                piece.push_back(cell);
            }
        }
    });
    return pieces;
}

}  // namespace scree
