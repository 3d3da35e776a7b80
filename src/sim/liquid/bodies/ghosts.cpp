#include "sim/liquid/bodies/ghosts.hpp"
#include "scree/base/cell_walk.hpp"

namespace scree::liquid {
namespace {

/// Ghosts end this near to their body's new cells, unless the liquid is very rough.
constexpr int usual_mismatch = 3;

void add_ghost(const Body& body, const Ghost& ghost, Page& page, Point cell) {
    const Point local = within_chunk(cell);
    if (!body.covers(cell) || !has_bit(page.tile->bodies[local.y], local.x)) return;
    const Vec2 arm = center_of(cell) - ghost.center;
    const Vec2 velocity = ghost.motion.linear + Vec2{-arm.y, arm.x} * ghost.motion.angular;
    const std::int16_t across = to_units(velocity.x);
    page.wall[local.y] &= ~bit(local.x);
    page.ghosts[local.y] |= bit(local.x);
    page.swept[local.y] |= bit(local.x);
    Speeds& left_speeds = page.left_speeds.own(local.y);
    Speeds& right_speeds = page.right_speeds.own(local.y);
    left_speeds[local.x] = left_speeds[std::min(local.x + 1, last_in_chunk)] = across;
    right_speeds[local.x] = right_speeds[std::max(local.x - 1, 0)] = across;
    page.ghost_rises[local.y][local.x] = to_units(velocity.y);
    page.uneven[local.y] |= widen(1, 0, bit(local.x), 0);
}

class Redrawing {
public:
    Redrawing(const Body& body, const Ghost& ghost, Board& board) : body_(body), ghost_(ghost), board_(board) {}

    void check_atoms(Leftovers& leftovers) {
        const bool is_hollow = std::ranges::count(body_.shadow.values(), Slot::Pocket) > 0;
        board_.for_each_cell(
            body_.footprint.grown(is_hollow ? longest_step : usual_mismatch), [&](Page& page, Point cell) {
                int& source = board_.sources[page.index_of(cell)];
                if (source < first_atom) return;
                const std::optional<Point> stop = last_free_cell(board_.position_of(source), cell);
                if (!stop) return;
                leftovers.atoms.push_back(
                    {board_.index_of(reachable(cell, *stop)), std::exchange(source, Marker::hole)});
                leftovers.holes.push_back(page.index_of(cell));
            });
    }

private:
    /// Nothing if the path is clear.
    std::optional<Point> last_free_cell(Point source, Point target) const {
        const Placement& now = body_.placement;
        const Point start = now.angle == ghost_.placement.angle
                                ? source + now.origin - ghost_.placement.origin
                                : now.to_world(ghost_.placement.to_local(source));
        if (body_.covers(start)) return body_.covers(target) ? std::optional(target) : std::nullopt;
        const Point way = target - start;
        if (std::abs(way.x) + std::abs(way.y) <= 1)
            return body_.covers(target) ? std::optional(start) : std::nullopt;
        CellWalk walk(center_of(start), to_vec(way));
        for (Point last = start; walk.step(); last = walk.cell())
            if (body_.covers(walk.cell())) return last;
        return std::nullopt;
    }

    /// As far toward `goal` as terrain lets an atom go.
    Point reachable(Point cell, Point goal) const {
        for (CellWalk walk(center_of(cell), to_vec(goal - cell)); walk.step(); cell = walk.cell())
            if (board_.sources[board_.index_of(walk.cell())] == Marker::wall) break;
        return cell;
    }

    const Body& body_;
    const Ghost& ghost_;
    Board& board_;
};

}  // namespace

std::vector<Ghost> find_ghosts(const World& world, std::span<const CoupledBody> coupled, const Board& board) {
    std::vector<Ghost> ghosts;
    for (std::size_t index = 0; index < world.bodies.size(); ++index) {
        const Body& body = world.bodies[index];
        const bool is_coupled = !coupled.empty() && coupled.front().index == index;
        const Twist motion =
            is_coupled ? coupled.front().motion : Twist{body.motion.velocity, body.motion.spin};
        if (is_coupled) coupled = coupled.subspan(1);
        if (body.awake &&
            board.has_atoms_in(body.footprint.grown(longest_step + static_cast<int>(body.top_speed()))))
            ghosts.push_back({index, body.placement, body.footprint, motion, body.center_in_world()});
    }
    return ghosts;
}

void add_ghosts(const World& world, std::span<const Ghost> ghosts, Board& board) {
    for (const Ghost& ghost : ghosts)
        board.for_each_cell(ghost.footprint, [&](Page& page, Point cell) {
            add_ghost(world.bodies[ghost.body], ghost, page, cell);
        });
}

void redraw_bodies(const World& world, std::span<const Ghost> ghosts, Board& board, Leftovers& leftovers) {
    for (const Ghost& ghost : ghosts) Redrawing(world.bodies[ghost.body], ghost, board).check_atoms(leftovers);
    for (const Ghost& ghost : ghosts) {
        const Body& body = world.bodies[ghost.body];
        board.for_each_cell(body.footprint, [&](Page& page, Point cell) {
            if (!body.covers(cell)) return;
            board.sources[page.index_of(cell)] = Marker::wall;
            page.wall[cell.y & last_in_chunk] |= bit(cell.x & last_in_chunk);
        });
    }
}

}  // namespace scree::liquid
