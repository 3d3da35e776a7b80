#include "bodies/making.hpp"

#include <algorithm>
#include <numbers>

#include "scree/base/cell_walk.hpp"
#include "scree/geometry/shapes.hpp"

namespace scree {
namespace {

void mark_pockets(Raster<Slot>& slots) {
    const auto mark_line = [&](Point start, Point step, int count) {
        int first = 0;
        int last = count - 1;
        while (first < last && !has_atom(slots[start + step * first])) ++first;
        while (last > first && !has_atom(slots[start + step * last])) --last;
        for (int i = first + 1; i < last; ++i)
            if (!has_atom(slots[start + step * i])) slots[start + step * i] = Slot::Pocket;
    };
    for (int y = 0; y < slots.size().y; ++y) mark_line({0, y}, {1, 0}, slots.size().x);
    for (int x = 0; x < slots.size().x; ++x) mark_line({x, 0}, {0, 1}, slots.size().y);
}

void weigh(Body& body, const MaterialTable& materials) {
    double mass = 0;
    double x = 0;
    double y = 0;
    double moment = 0;
    double friction = 0;
    double bounce = 0;
    body.slots.bounds().for_each([&](Point local) {
        if (!has_atom(body.slots[local])) return;
        const Material& material = materials[body.atoms[local].material];
        // Box2D cannot solve contacts between masses that are too far apart.
        const double weight = std::clamp(material.mass(), 0.02F, 50.0F);
        const Point arm = local - body.placement.pivot;
        mass += weight;
        x += weight * arm.x;
        y += weight * arm.y;
        moment += weight * (arm.x * arm.x + arm.y * arm.y + 1.0 / 6);
        friction += material.friction;
        bounce += material.bounce;
        ++body.atom_count;
        body.hidden_count += body.slots[local] == Slot::Hidden ? 1 : 0;
    });
    body.mass = static_cast<float>(mass);
    body.center = {static_cast<float>(x / mass), static_cast<float>(y / mass)};
    body.inertia = static_cast<float>(moment - (x * x + y * y) / mass);
    body.friction = static_cast<float>(friction / body.atom_count);
    body.bounce = static_cast<float>(bounce / body.atom_count);
}

/// The part of `whole` that `piece` covers, moving as it did there. Its atoms are all hidden, to be rasterized.
Body cut_out(const Body& whole, std::span<const Point> piece, const MaterialTable& materials) {
    const Rect box = box_around(piece);
    Body part{.slots = Raster<Slot>(box.size()), .atoms = Raster<Atom>(box.size()), .motion = whole.motion};
    for (const Point local : piece) {
        part.slots[local - box.corner()] = Slot::Hidden;
        part.atoms[local - box.corner()] = whole.atoms[local];
    }
    mark_pockets(part.slots);
    part.placement.pivot = {box.width() / 2, box.height() / 2};
    const Point shift = box.corner() + part.placement.pivot - whole.placement.pivot;
    part.motion.position = whole.motion.position + rotated(to_vec(shift), whole.motion.angle);
    weigh(part, materials);
    part.motion.velocity = whole.velocity_at(part.center_in_world());
    part.place(placement_for(part));
    return part;
}

bool has_space_for(const World& world, std::span<const Point> piece) {
    const Rect box = box_around(piece);
    return world.bodies.size() < Bodies::most_bodies &&
           std::max(box.width(), box.height()) <= Bodies::longest_side;
}

void move_anchors(World& world, int old_id, const Body& part, Point corner) {
    const auto move = [&](Anchor& anchor) {
        if (anchor.on_body() && anchor.body == old_id && has_atom(part.slots.at(anchor.cell - corner)))
            anchor = {part.id, anchor.cell - corner};
    };
    for (Joint& joint : world.joints) move(joint.first), move(joint.second);
    if (world.grip) move(world.grip->anchor);
}

/// A body sinks a little into what it rests on. A crumb left there could come out on the far side of a thin
/// wall, so it is drawn back toward the middle of the body.
Point out_of_terrain(const World& world, const Body& body, Point cell) {
    CellWalk walk(center_of(cell), body.center_in_world() - center_of(cell));
    while (world.grid.bounds().contains(walk.cell())) {
        if (!world.is_barrier(walk.cell())) return walk.cell();
        if (!walk.step()) break;
    }
    return cell;
}

/// Adds a body for each piece of `whole`, whose atoms must all be out of the grid.
void add_pieces(World& world, const Body& whole) {
    Bitmap filled(whole.slots.size());
    filled.bounds().for_each([&](Point local) { filled[local] = has_atom(whole.slots[local]) ? 1 : 0; });
    auto pieces = connected_pieces(filled);
    std::ranges::stable_sort(pieces, std::greater(), &std::vector<Point>::size);
    for (const std::vector<Point>& piece : pieces) {
        if (piece.size() >= Bodies::fewest_atoms && has_space_for(world, piece)) {
            Body part = cut_out(whole, piece, *world.materials);
            part.id = ++world.last_id;
            part.is_player = whole.is_player && &piece == &pieces.front();

            move_anchors(world, whole.id, part, box_around(piece).corner());
            world.bodies.push_back(std::move(part));
            continue;
        }
        for (const Point local : piece) {
            const Point cell = whole.placement.to_world(local);
            const Point inside = world.grid.edges() == Edges::Closed ? world.grid.bounds().clamp(cell) : cell;
            const bool stays = piece.size() >= Bodies::fewest_atoms && world.grid.bounds().contains(cell) &&
                               world.grid.material(cell) == empty_id;
            if (stays)
                world.grid.set(cell, whole.atoms[local]);
            else if (world.grid.bounds().contains(inside))
                world.particles.push_back({whole.atoms[local], center_of(out_of_terrain(world, whole, inside)),
                                           whole.velocity_at(center_of(cell))});
        }
    }
}

}  // namespace

Placement placement_for(const Body& body) {
    constexpr float quarter = std::numbers::pi_v<float> / 2;
    // Steps that move the farthest atom by about half a cell. Finer ones would only make it shimmer.
    const float steps_per_quarter = 2 * std::ceil(length(to_vec(body.slots.size())) * 0.7F);
    const float steps = std::round(body.motion.angle / quarter * steps_per_quarter);
    const float quarters = std::round(steps / steps_per_quarter);
    const float rest = (steps / steps_per_quarter - quarters) * quarter;
    return {.pivot = body.placement.pivot,
            .origin = cell_at(body.motion.position),
            .quarter_turns = static_cast<int>(quarters) & 3,
            .shear_x = -std::tan(rest / 2),
            .shear_y = std::sin(rest),
            .angle = quarters * quarter + rest};
}

void make_bodies(World& world, std::span<const Point> cells, const BodyOptions& options) {
    if (cells.empty()) return;
    const Rect box = box_around(cells);
    Bitmap filled(box.size());
    for (const Point cell : cells) filled[cell - box.corner()] = 1;
    for (std::vector<Point>& piece : connected_pieces(filled)) {
        if (!has_space_for(world, piece)) continue;
        const Rect piece_box = box_around(piece);
        const Point corner = box.corner() + piece_box.corner();
        Body whole{.slots = Raster<Slot>(piece_box.size()),
                   .atoms = Raster<Atom>(piece_box.size()),
                   .placement = {.origin = corner},
                   .motion = {.position = center_of(corner), .velocity = options.velocity},
                   .is_player = options.is_player && world.player() == nullptr};
        for (const Point cell : piece) {
            const Point local = cell - piece_box.corner();
            whole.slots[local] = Slot::Hidden;
            whole.atoms[local] = world.grid.get(corner + local);
            world.grid.set(corner + local, {});
        }
        const std::size_t before = world.bodies.size();
        add_pieces(world, whole);
        if (world.bodies.size() > before) world.bodies.back().motion.spin = options.spin;
    }
}

void remake_body(World& world, int id) {
    const auto found = std::ranges::lower_bound(world.bodies, id, {}, &Body::id);
    const Body whole = std::move(*found);
    world.bodies.erase(found);
    add_pieces(world, whole);
}

}  // namespace scree
