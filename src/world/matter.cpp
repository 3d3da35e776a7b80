#include "scree/world/matter.hpp"

namespace scree {

bool Matter::stands_on_grains(Point cell) const {
    constexpr int thinnest_bed = 4;
    for (int depth = 1; depth <= thinnest_bed; ++depth) {
        const Point under = cell + below * depth;
        const MaterialId id = grid.material(under);
        if (!materials->bands().is_loose(id) || materials->bands().is_liquid(id) ||
            grid.fall(under) != fall::resting)
            return false;
    }
    return true;
}

}  // namespace scree
