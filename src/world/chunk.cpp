#include "scree/world/chunk.hpp"

namespace scree {

Rect Chunk::dirty_rect() const {
    if (awake_rows == 0) return {};
    const Mask columns = union_of(awake);
    const Point first{lowest_bit(columns), lowest_bit(awake_rows)};
    const Point last{highest_bit(columns), highest_bit(awake_rows)};
    return Rect::sized(origin() + first, last - first + Point{1, 1});
}

}  // namespace scree
