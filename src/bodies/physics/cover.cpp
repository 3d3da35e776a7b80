#include "bodies/physics/cover.hpp"

#include "bodies/tuning.hpp"

namespace scree {

Cover::Cover(const Bitmap& shape) {
    using namespace tuning::shapes;
    const std::size_t most = std::min(most_parts, base_parts + (shape.size().x + shape.size().y) / 2);
    std::optional<std::vector<Contour>> parts = convex_parts(shape, most);
    for (int radius = 1; radius <= widest_closing && !parts; radius *= 2) {
        closed_ = with_gaps_closed(shape, radius);
        parts = convex_parts(closed_, most);
    }
    is_hull_ = !parts;
    parts_ = parts ? std::move(*parts) : std::vector<Contour>{convex_hull(shape)};
}

bool Cover::fills_in(Point cell) const {
    return is_hull_ ? encloses(parts_.front(), cell) : closed_.at(cell) != 0;
}

}  // namespace scree
