#include "scree/world/body.hpp"
#include <limits>

namespace scree {

void Body::place(const Placement& next) {
    placement = next;
    const Point last = slots.size() - Point{1, 1};
    footprint = Rect::sized(next.to_world(last), {1, 1});
    for (const Point corner : {Point{0, 0}, Point{last.x, 0}, Point{0, last.y}})
        footprint = footprint.joined(Rect::sized(next.to_world(corner), {1, 1}));
    // The shears round, which can put an atom a little beyond the corners.
    if (next.shear_y != 0) footprint = footprint.grown(1);

    placed_slots = Raster<Slot>(footprint.size());
    if (cells.size() != slots.size()) cells = Raster<Point>(slots.size());
    slots.bounds().for_each([&, turned = next](Point local) { cells[local] = turned.to_world(local); });
    slots.bounds().for_each([&](Point local) {
        const Point cell = cells[local] - footprint.corner();
        if (placed_slots.bounds().contains(cell))
            placed_slots[cell] = slots[local] == Slot::Open ? Slot::Pocket : slots[local];
    });
}

void Body::find_central_slot() {
    float nearest = std::numeric_limits<float>::infinity();
    slots.bounds().for_each([&](Point local) {
        const Vec2 offset = to_vec(local - placement.pivot) - center;
        if (!has_atom(slots[local]) || dot(offset, offset) >= nearest) return;
        nearest = dot(offset, offset);
        central_slot = local;
    });
}

Bitmap Body::shape() const {
    Bitmap filled(slots.size());
    filled.bounds().for_each([&](Point local) { filled[local] = has_atom(slots[local]) ? 1 : 0; });
    return filled;
}

Bitmap Body::solid_shape() const {
    Bitmap filled = shape();
    filled.bounds().for_each([&](Point local) {
        if (slots[local] == Slot::Open) filled[local] = 0;
    });
    return filled;
}

void Body::count_atoms() {
    atom_count = static_cast<int>(std::ranges::count_if(slots.values(), has_atom));
    hidden_count = static_cast<int>(std::ranges::count_if(slots.values(), waits_in_bitmap));
}

}  // namespace scree
