// Building bodies from atoms: their mass properties, their placement, and their splitting into pieces.

#include "bodies/editing/making.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "bodies/breaking/pieces.hpp"
#include "bodies/grid/walls.hpp"
#include "bodies/tuning.hpp"
#include "scree/base/cell_walk.hpp"
#include "scree/base/generic.hpp"
#include "scree/geometry/shapes.hpp"

namespace scree {
namespace {

/// Marks as a pocket each empty slot that has atoms on both sides of it in its row or its column.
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

/// Computes a body's mass, center of mass, moment of inertia, and mean friction and bounce from its atoms.
void weigh(Body& body, const MaterialTable& materials) {
    body.count_atoms();
    assert(body.atom_count > 0);
    double mass = 0;
    double x = 0;
    double y = 0;
    double moment = 0;
    double friction = 0;
    double bounce = 0;
    float film = 0;
    body.slots.bounds().for_each([&](Point local) {
        if (!has_atom(body.slots[local])) return;
        const Material& material = materials[body.atoms[local].material];
        const double weight =
            std::clamp(material.mass(), tuning::solver::lightest_atom, tuning::solver::heaviest_atom);
        const Point arm = local - body.placement.pivot;
        mass += weight;
        x += weight * arm.x;
        y += weight * arm.y;
        moment += weight * (arm.x * arm.x + arm.y * arm.y + 1.0 / 6);
        friction += material.friction;
        bounce += material.bounce;
        film += material.mass() < tuning::solver::lightest_atom ? 1.0F : 0.0F;
    });
    body.mass = static_cast<float>(mass);
    body.center = {static_cast<float>(x / mass), static_cast<float>(y / mass)};
    body.inertia = static_cast<float>(moment - (x * x + y * y) / mass);
    body.friction = static_cast<float>(friction / body.atom_count);
    body.bounce = static_cast<float>(bounce / body.atom_count);
    body.is_balloon = film >= tuning::sails::least_film * static_cast<float>(body.atom_count);
    body.find_central_slot();
}

/// Returns the part of `whole` that `piece` covers, with the velocity that it had there. Its atoms are all
/// hidden, and have yet to be rasterized.
Body cut_out(const Body& whole, std::span<const Point> piece, const MaterialTable& materials) {
    const Rect box = box_around(piece);
    Body part{.slots = Raster<Slot>(box.size()),
              .atoms = Raster<Atom>(box.size()),
              .motion = whole.motion,
              .awake = !whole.is_frozen,
              .is_frozen = whole.is_frozen};
    for (const Point local : piece) {
        part.slots[local - box.corner()] = whole.slots[local];
        part.atoms[local - box.corner()] = whole.atoms[local];
    }
    part.stress = whole.stress;
    mark_pockets(part.slots);
    part.placement.pivot = {box.width() / 2, box.height() / 2};
    const Point shift = box.corner() + part.placement.pivot - whole.placement.pivot;
    part.motion.position = whole.motion.position + rotated(to_vec(shift), whole.motion.angle);
    weigh(part, materials);
    part.motion.velocity = whole.velocity_at(part.center_in_world());
    part.place(placement_for(part));
    return part;
}

/// Returns a message that says why a piece can become neither a body nor particles, or an empty string.
std::string obstacle_to(const BodyAccess& world, std::span<const Point> piece) {
    if (piece.size() < Body::fewest_atoms)
        return piece.size() <= space_in(world.particles) ? "" : "a crumb of a body stays as terrain.";
    if (const Rect box = box_around(piece); std::max(box.width(), box.height()) > Body::longest_side)
        return fmt::format("a body can be {} cells each way, so this stays as terrain.", Body::longest_side);
    return world.rigid.bodies.size() < most_bodies ? "" : too_many_bodies();
}

void move_anchors(BodyAccess& world, int old_id, const Body& part, Point corner) {
    const auto move = [&](Anchor& anchor) {
        if (anchor.on_body() && anchor.body == old_id && has_atom(part.slots.at(anchor.cell - corner)))
            anchor = {part.id, anchor.cell - corner};
    };
    for (Joint& joint : world.rigid.joints) joint.for_each_anchor(move);
    for (Person& person : world.people) {
        if (person.vitals && person.vitals->carried) move(*person.vitals->carried);
        if (person.grip) move(person.grip->anchor);
    }
}

/// Chooses the cell at which a body's atom becomes a particle. The atom may lie a little within a wall, or be
/// crushed right through one, so the cell is chosen on the same side as the body's `central_slot`.
Point cell_for_crumb(const Matter& matter, const Body& body, Point local) {
    const Vec2 middle = body.position_of(body.central_slot);
    const Vec2 point = body.position_of(local);
    const Point shown = body.placement.to_world(local);
    if (matter.grid.bounds().contains(shown) && !matter.is_barrier(shown) &&
        !crosses_wall(matter, point, center_of(shown)) && !is_pressed_through(matter, middle, shown))
        return shown;
    for (CellWalk walk(point, middle - point);;) {
        const Vec2 spot = walk.cell() == cell_at(point) ? point : center_of(walk.cell());
        if (const std::optional<Point> cell = open_cell_by(matter, spot);
            cell && !is_pressed_through(matter, middle, *cell))
            return *cell;
        if (!walk.step()) return matter.grid.bounds().clamp(shown);
    }
}

std::size_t smallest_fragment(std::size_t bodies) {
    using namespace tuning::budget;

    return Body::fewest_atoms +
           (std::max(bodies, bodies_in_a_crowd) - bodies_in_a_crowd) / bodies_per_atom_of_fragment;
}

/// Splits cells into the pieces that would become separate bodies.
std::vector<Piece> parts_of(std::span<const Point> cells) {
    if (cells.empty()) return {};
    const Rect box = box_around(cells);
    Bitmap filled(box.size());
    for (const Point cell : cells) filled[cell - box.corner()] = 1;
    std::vector<Piece> parts = free_pieces(filled);
    for (Piece& part : parts)
        for (Point& cell : part) cell = cell + box.corner();
    return parts;
}

/// Whether a small piece has terrain close on all four sides, as in a sponge. As a body it would rattle there
/// for ever.
bool is_lodged(const Matter& matter, std::span<const Point> piece) {
    using namespace tuning::collapse;
    if (piece.size() > largest_lodged) return false;
    const Rect box = box_around(piece).grown(1);
    const Rect room = box.grown(lodging_gap);
    return std::ranges::all_of(
        std::array{
            Rect{room.left, box.top, box.left, box.bottom}, Rect{box.right, box.top, room.right, box.bottom},
            Rect{box.left, room.top, box.right, box.top}, Rect{box.left, box.bottom, box.right, room.bottom}},
        [&](Rect side) {
            bool is_barred = false;
            side.for_each([&](Point cell) { is_barred = is_barred || matter.is_barrier(cell); });
            return is_barred;
        });
}

void crumble(BodyAccess& world, const Body& whole, std::span<const Point> piece) {
    for (const Point local : piece) {
        const Point shown = whole.placement.to_world(local);
        if (world.grid.edges() == Edges::Open && !world.grid.bounds().contains(shown)) continue;
        launch(world.particles, {whole.atoms[local], center_of(cell_for_crumb(world.matter, whole, local)),
                                 whole.velocity_at(center_of(shown))});
    }
}

/// The main part of a body stays what the body was: somebody's work, and maybe their player.
void add_part(BodyAccess& world, const Body& whole, std::span<const Point> piece, bool is_main) {
    Body part = cut_out(whole, piece, *world.materials);
    part.id = ++world.rigid.last_id;
    part.author = is_main ? whole.author : Author{};
    part.is_player = is_main && whole.is_player;
    move_anchors(world, whole.id, part, box_around(piece).corner());
    world.rigid.bodies.push_back(std::move(part));
}

/// Adds a body for each of the `free_pieces` of `whole`, whose atoms must all be out of the grid.
void add_pieces(BodyAccess& world, const Body& whole, std::span<const Piece> pieces) {
    if (pieces.empty()) return;

    // A piece that can become neither a body nor particles stays with the largest piece.
    std::vector<Point> kept;
    std::vector<std::span<const Point>> parts;
    for (const std::vector<Point>& piece : pieces) {
        const std::size_t bodies = world.rigid.bodies.size() + parts.size();
        if (bodies < most_bodies &&
            piece.size() >= (parts.empty() ? Body::fewest_atoms : smallest_fragment(bodies)))
            parts.emplace_back(piece);
        else if (piece.size() <= space_in(world.particles))
            crumble(world, whole, piece);
        else
            append(kept, piece);
    }
    if (!kept.empty()) {
        if (parts.empty()) parts.emplace_back();
        kept.insert(kept.end(), parts.front().begin(), parts.front().end());
        parts.front() = kept;
    }
    for (const std::span<const Point>& part : parts) add_part(world, whole, part, &part == &parts.front());
    if (parts.size() > 1)
        world.events.push_back({Event::Kind::Break, whole.atoms[pieces[0][0]].material, whole.placement.origin,
                                static_cast<int>(parts.size())});
}

/// Takes one of the pieces that `parts_of` has found out of the grid, and makes it a body. Returns why it
/// cannot, or an empty string.
std::string make_body(BodyAccess& world, Piece piece, const BodyOptions& options) {
    if (std::string obstacle = obstacle_to(world, piece); !obstacle.empty()) return obstacle;
    const Rect box = box_around(piece);
    Body whole{.slots = Raster<Slot>(box.size()),
               .atoms = Raster<Atom>(box.size()),
               .placement = {.origin = box.corner()},
               .motion = {.position = center_of(box.corner()),
                          .velocity = options.is_frozen ? Vec2{} : options.velocity},
               .author = options.author,
               .is_player = options.is_player && world.rigid.player(options.author.person) == nullptr,
               .is_frozen = options.is_frozen && !options.is_player};
    for (Point& cell : piece) {
        const Point local = cell - box.corner();
        whole.slots[local] = Slot::Hidden;
        whole.atoms[local] = world.grid.get(cell);
        world.grid.set(std::exchange(cell, local), {});
    }
    const std::size_t before = world.rigid.bodies.size();
    add_pieces(world, whole, std::span(&piece, 1));
    if (world.rigid.bodies.size() > before && !options.is_frozen)
        world.rigid.bodies.back().motion.spin = options.spin;
    return "";
}

}  // namespace

Placement placement_for(const Body& body, float slack) {
    constexpr float quarter = std::numbers::pi_v<float> / 2;
    // The angle is rounded to steps that move the farthest atom by about half a cell. Finer steps would only
    // make the body shimmer.
    const float steps_per_quarter = 2 * std::ceil(length(to_vec(body.slots.size())) * 0.7F);
    const auto toward = [](float shown, float exact, float most) {
        return std::clamp(shown, exact - most, exact + most);
    };
    const float angle =
        toward(body.placement.angle, body.motion.angle, 2 * slack * quarter / steps_per_quarter);
    const Vec2 shown = center_of(body.placement.origin);
    const Vec2 position{toward(shown.x, body.motion.position.x, slack),
                        toward(shown.y, body.motion.position.y, slack)};
    const float steps = std::round(angle / quarter * steps_per_quarter);
    const float quarters = std::round(steps / steps_per_quarter);
    const float rest = (steps / steps_per_quarter - quarters) * quarter;
    const Vec2 turn = direction_at(rest);
    return {.pivot = body.placement.pivot,
            .origin = cell_at(position),
            .quarter_turns = static_cast<int>(quarters) & 3,
            .shear_x = -turn.y / (1 + turn.x),
            .shear_y = turn.y,
            .angle = quarters * quarter + rest};
}

std::string too_many_bodies() {
    return fmt::format("a world can have {} bodies, so the rest stay as terrain.", most_bodies);
}

std::string make_bodies(BodyAccess& world, std::span<const Point> cells, const BodyOptions& options) {
    std::string complaint;
    for (Piece& piece : parts_of(cells)) {
        if (std::string obstacle = make_body(world, std::move(piece), options); !obstacle.empty())
            complaint = std::move(obstacle);
    }
    return complaint;
}

void break_off(BodyAccess& world, std::span<const Point> piece, const BodyOptions& options) {
    world.events.push_back({Event::Kind::Break, world.grid.material(piece.front()), piece.front(), 1});
    std::vector<Piece> rigid;
    for (Piece& part : parts_of(piece)) {
        const bool is_crumb = part.size() < smallest_fragment(world.rigid.bodies.size() + rigid.size());
        if ((!is_crumb && !is_lodged(world.matter, part)) || part.size() > space_in(world.particles)) {
            rigid.push_back(std::move(part));
            continue;
        }
        for (const Point cell : part) {
            launch(world.particles, {world.grid.get(cell), center_of(cell), options.velocity});
            world.grid.set(cell, {});
        }
    }
    const std::size_t first_new = world.rigid.bodies.size();
    for (Piece& part : rigid) make_body(world, std::move(part), options);
    for (Body& body : std::span(world.rigid.bodies).subspan(first_new))
        body.stress = {.is_harmed = true, .allowance = 1};
}

void remake_body(BodyAccess& world, int id, std::span<const Fragment> fragments) {
    const auto found = std::ranges::lower_bound(world.rigid.bodies, id, {}, &Body::id);
    Body whole = std::move(*found);
    world.rigid.bodies.erase(found);
    const Motion motion = whole.motion;
    const bool is_frozen = std::exchange(whole.is_frozen, false);
    for (const Fragment& fragment : fragments) {
        whole.motion.velocity = motion.velocity + fragment.velocity;
        if (world.rigid.bodies.size() + 1 < most_bodies &&
            fragment.cells.size() >= smallest_fragment(world.rigid.bodies.size()))
            add_part(world, whole, fragment.cells, false);
        else if (fragment.cells.size() <= space_in(world.particles))
            crumble(world, whole, fragment.cells);
        else
            continue;
        for (const Point local : fragment.cells) whole.slots[local] = Slot::Outside;
    }
    whole.motion = motion;
    whole.is_frozen = is_frozen;
    add_pieces(world, whole, free_pieces(whole.shape()));
}

}  // namespace scree
