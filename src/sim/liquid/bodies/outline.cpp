#include "sim/liquid/bodies/outline.hpp"

#include "sim/push_in_place.hpp"

namespace scree::liquid {
namespace {

using Meets = OutlineFace::Meets;

constexpr std::array<Side, 4> clockwise_from{right, up, down, left};
constexpr std::array<Side, 4> anticlockwise_from{left, down, up, right};

/// The next face along an outline, with the body on its right.
OutlineFace face_after(const Body& body, const OutlineFace& face) {
    const Point ahead = face.cell + four_neighbors[clockwise_from[face.side]];
    if (body.covers(ahead + four_neighbors[face.side]))
        return {ahead + four_neighbors[face.side], anticlockwise_from[face.side]};
    return body.covers(ahead) ? OutlineFace{ahead, face.side}
                              : OutlineFace{face.cell, clockwise_from[face.side]};
}

void find_what_it_meets(OutlineFace& face, const Tiles& tiles, const MacGrid& grid, const Pools& pools) {
    const Point chunk = chunk_of(face.beyond());
    const Tile* tile = tiles.covers(chunk) ? tiles.find(chunk) : nullptr;
    if (tile == nullptr) return;
    const Point local = within_chunk(face.beyond());
    if (has_bit(tile->wall[local.y], local.x)) {
        face.meets = Meets::Wall;
    } else if (tile->is_wet && has_bit(tile->wet_row(local.y), local.x)) {
        const int mac = grid.mac_at(*tile, local);
        face.meets = pools.of(mac).is_crevice ? Meets::Wall : Meets::Liquid;
        if (face.meets == Meets::Liquid) face.mac = mac;
    } else {
        face.air = tile->air_at(local);
    }
}

/// Splits each stretch of a loop that lies against walls between the open faces at its two ends.
void seep_along(std::span<OutlineFace> loop) {
    const auto start =
        std::ranges::find_if(loop, [](const OutlineFace& face) { return face.meets != Meets::Wall; });
    if (start == loop.end()) return;
    std::ranges::rotate(loop, start);
    for (std::size_t first = 1, end = 1; first < loop.size(); first = ++end) {
        while (end < loop.size() && loop[end].meets == Meets::Wall) ++end;
        for (std::size_t index = first; index < end; ++index)
            loop[index].mac = loop[2 * index < first + end ? first - 1 : end % loop.size()].mac;
    }
}

}  // namespace

std::vector<OutlineFace> trace_outline(const Body& body, bool is_piston, const Tiles& tiles,
                                       const MacGrid& grid, const Pools& pools) {
    std::vector<OutlineFace> faces;
    // Every loop has a face that looks up.
    Bitmap is_traced(body.footprint.size());
    faces.reserve(2 * static_cast<std::size_t>(body.footprint.width() + body.footprint.height()));
    const Raster<Slot>& slots = body.placed_slots;
    slots.bounds().for_each([&](Point local) {
        const bool is_top = has_atom(slots[local]) && (local.y == 0 || !has_atom(slots[local + above]));
        if (!is_top || is_traced[local] != 0) return;
        const Point cell = body.footprint.corner() + local;
        const std::size_t first = faces.size();
        OutlineFace face{cell, up};
        do {
            if (face.side == up) is_traced[face.cell - body.footprint.corner()] = 1;
            push_in_place(faces, face);
            find_what_it_meets(faces.back(), tiles, grid, pools);
            face = face_after(body, face);
        } while (face.cell != cell || face.side != up);
        if (!is_piston) seep_along(std::span(faces).subspan(first));
    });
    return faces;
}

}  // namespace scree::liquid
