#include "bodies/grid/blades.hpp"

#include <algorithm>

#include "bodies/grid/soil.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// Whether a cell of a body has been rounded into a wall. Such a cell must not reach the grains beyond the
/// wall.
bool is_in_wall(const Matter& matter, Point cell) {
    return matter.is_barrier(cell) && !holds_grain(matter, cell);
}

/// Whether the body leans out over one of its cells, as a bow or a runner does, and so rides up on grains.
bool overhangs(const Body& body, Point cell, Point way) {
    constexpr std::array heights{1, 2, 3};
    return std::ranges::any_of(heights, [&](int up) { return body.covers(cell + way * 2 + above * up); });
}

/// Returns the first cell under a grain that is not a grain, or else the one at `deepest_bed` under the body.
Point bed_of(const Matter& matter, const Body& body, Point cell) {
    while (cell.y < body.footprint.bottom + tuning::ploughing::deepest_bed && holds_grain(matter, cell))
        ++cell.y;
    return cell;
}

/// Completes a face from the grains ahead of it. Returns false if there are none, if they are falling or
/// afloat, or if they are the body's own cargo.
bool meet_grains(const Matter& matter, const Body& body, Blade::Face& face) {
    int gap = 0;
    Point grain = face.cell + face.way;
    for (; !holds_grain(matter, grain); grain = grain + face.way)
        if (++gap == face.reach() || !matter.grid.bounds().contains(grain) ||
            matter.materials->bands().is_fixed(matter.grid.material(grain)))
            return false;
    const Point bed = bed_of(matter, body, grain);
    const Bands& bands = matter.materials->bands();
    const MaterialId support = matter.grid.material(bed);
    if (body.covers(bed) || bands.is_airy(support) || bands.is_liquid(support)) return false;
    // Grains that ride on another body move with it, so they cannot brace this one against the ground.
    if (static_cast<float>(gap) > std::max(face.speed, 0.0F) || matter.grid.is_owned(bed)) return true;

    const std::optional<SlipLine> line = weakest_slip_line(matter, grain, face.way);
    face.is_blocked = !line;
    // The second term is the momentum that the grains gain: density × speed².
    if (line)
        face.resistance = gravity * line->resistance +
                          (*matter.materials)[matter.grid.material(grain)].mass() * face.speed * face.speed;
    return true;
}

}  // namespace

const Blade::Face* Blade::face_entering(Point cell) const {
    const auto found = std::ranges::find_if(faces, [&](const Face& face) {
        const Point offset = cell - face.cell;
        const int ahead = offset.x * face.way.x + offset.y * face.way.y;
        return cross(offset, face.way) == 0 && ahead >= 0 && ahead <= face.reach() && !face.is_blocked &&
               face.speed > tuning::ploughing::digging_speed;
    });
    return found == faces.end() ? nullptr : &*found;
}

Blade blade_of(const Matter& matter, Ground& ground, const Body& body, Twist velocity, bool is_guided) {
    Blade blade{body.id, is_guided, center_of(body.placement.origin) - body.motion.position};
    const int margin = 2 + static_cast<int>(body.top_speed());
    const Rect box = body.footprint;
    if (!ground.has_heap_in(
            {box.left - margin, box.top, box.right + margin, box.bottom + (is_guided ? margin : 0)}))
        return blade;
    const Vec2 center = body.center_in_world();
    box.clipped_to(matter.grid.bounds()).for_each([&](Point cell) {
        if (!body.covers(cell)) return;
        for (const Point way : {Point{-1, 0}, Point{1, 0}, below}) {
            if (body.covers(cell + way) || (!is_guided && (way == below || overhangs(body, cell, way))))
                continue;
            const Twist push{to_vec(way), cross(center_of(cell) - center, to_vec(way))};
            Blade::Face face{cell, way, dot(velocity, push)};
            if (face.speed > -tuning::ploughing::retreat_speed && meet_grains(matter, body, face) &&
                !is_in_wall(matter, cell))
                blade.faces.push_back(face);
        }
    });
    return blade;
}

bool plough(BodyAccess& world, const Body& body, const Blade::Face& face, Point cell, const Atom& grain) {
    while (body.covers(cell) && !is_in_wall(world.matter, cell)) cell = cell + face.way;
    if (!world.grid.bounds().contains(cell)) return false;
    const std::optional<SlipLine> line = weakest_slip_line(world.matter, cell, face.way);
    if (!line) return false;
    const bool throws = face.speed > tuning::ploughing::throwing_speed;
    push_along(world, *line, grain, throws ? to_vec({2 * face.way.x, -1}) * (face.speed / 2) : Vec2{});
    return true;
}

}  // namespace scree
