#include "sim/liquid/bodies/ghosts.hpp"
#include <map>
#include "scree/base/cell_walk.hpp"
#include "scree/world/body_finder.hpp"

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
    Redrawing(const Body& body, const Ghost& ghost, ScratchBuffer& buffer)
        : body_(body),
          ghost_(ghost),
          buffer_(buffer),
          area_(body.footprint.grown(std::ranges::count(body.placed_slots.values(), Slot::Pocket) > 0
                                         ? longest_step
                                         : usual_mismatch)) {}

    /// Where an atom that has met the body may end.
    Rect area() const { return area_; }

    /// Takes an atom back to the side of the body that it started on. Returns whether it had to.
    bool turn_back(Leftovers::Atom& atom, Point cell) const {
        const std::optional<Point> stop = last_free_cell(buffer_.position_of(atom.source), cell);
        if (stop) atom.cell = buffer_.index_of(reachable(cell, *stop));
        return stop.has_value();
    }

    /// Turns back the atoms of the map that have met the body, and notes the holes that lie outside it.
    void check_map(Leftovers& leftovers) {
        buffer_.for_each_cell(area_, [&](Page& page, Point cell) {
            const int index = page.index_of(cell);
            Leftovers::Atom atom{index, buffer_.sources[index]};
            if (atom.source >= first_atom && turn_back(atom, cell)) {
                buffer_.sources[index] = Marker::hole;
                turned_back_.push_back(atom);
                leftovers.holes.push_back(index);
            }
            if (buffer_.sources[index] == Marker::hole && !body_.covers(cell)) holes_.push_back(index);
        });
    }

    /// The atoms that the body covers take the holes that its ghosts have left in the same liquid. If they went
    /// by way of the surface, each step of the body's outline would raise a wave. The rest become leftovers.
    void fill_holes(const FluidAccess& world, const Pools& pools, Leftovers& leftovers) const {
        const auto liquid_of = [&](int source) {
            return std::pair(pools.of_mac[buffer_.mac_of(source)],
                             world.grid.material(buffer_.position_of(source)));
        };
        // Nothing passes a piston.
        if (turned_back_.empty() || world.hand_over.couplings[ghost_.body].bore != here)
            return append(leftovers.atoms, turned_back_);
        std::multimap<std::pair<int, MaterialId>, int> holes;
        for (const int hole : holes_) {
            std::array<int, 4> around{};
            for (const Side side : sides)
                around[side] = buffer_.sources[buffer_.neighbor_of(hole, four_neighbors[side])];
            const auto [least, most] = std::ranges::minmax(around);
            if (buffer_.sources[hole] == Marker::hole && least != Marker::air && most >= first_atom)
                holes.emplace(liquid_of(most), hole);
        }
        for (const Leftovers::Atom& atom : turned_back_) {
            const auto [hole, end] = holes.equal_range(liquid_of(atom.source));
            if (hole == end)
                leftovers.atoms.push_back(atom);
            else
                buffer_.sources[holes.extract(hole).mapped()] = atom.source;
        }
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
            if (buffer_.sources[buffer_.index_of(walk.cell())] == Marker::wall) break;
        return cell;
    }

    const Body& body_;
    const Ghost& ghost_;
    ScratchBuffer& buffer_;
    Rect area_;
    std::vector<Leftovers::Atom> turned_back_;
    std::vector<int> holes_;
};

}  // namespace

std::vector<Ghost> find_ghosts(const FluidAccess& world, std::span<const CoupledBody> coupled,
                               const ScratchBuffer& buffer) {
    std::vector<Ghost> ghosts;
    for (std::size_t index = 0; index < world.bodies.size(); ++index) {
        const Body& body = world.bodies[index];
        const bool is_coupled = !coupled.empty() && coupled.front().index == index;
        const Twist motion =
            is_coupled ? coupled.front().motion : Twist{body.motion.velocity, body.motion.spin};
        if (is_coupled) coupled = coupled.subspan(1);
        if (body.awake &&
            buffer.has_atoms_in(body.footprint.grown(longest_step + static_cast<int>(body.top_speed()))))
            ghosts.push_back({index, body.placement, body.footprint, motion, body.center_in_world()});
    }
    return ghosts;
}

void add_ghosts(const FluidAccess& world, std::span<const Ghost> ghosts, ScratchBuffer& buffer) {
    for (const Ghost& ghost : ghosts)
        buffer.for_each_cell(ghost.footprint, [&](Page& page, Point cell) {
            add_ghost(world.bodies[ghost.body], ghost, page, cell);
        });
}

void redraw_bodies(const FluidAccess& world, const Pools& pools, std::span<const Ghost> ghosts,
                   ScratchBuffer& buffer, Leftovers& leftovers) {
    std::vector<Redrawing> redrawings;
    BodyFinder finder;
    for (const Ghost& ghost : ghosts) {
        redrawings.emplace_back(world.bodies[ghost.body], ghost, buffer);
        finder.add(redrawings.size() - 1, redrawings.back().area());
    }
    for (Leftovers::Atom& atom : leftovers.atoms)
        for (const std::size_t index : finder.candidates(buffer.position_of(atom.cell)))
            if (const Point cell = buffer.position_of(atom.cell); redrawings[index].area().contains(cell))
                redrawings[index].turn_back(atom, cell);
    for (Redrawing& redrawing : redrawings) redrawing.check_map(leftovers);
    for (const Ghost& ghost : ghosts) {
        const Body& body = world.bodies[ghost.body];
        buffer.for_each_cell(body.footprint, [&](Page& page, Point cell) {
            if (!body.covers(cell)) return;
            buffer.sources[page.index_of(cell)] = Marker::wall;
            page.wall[cell.y & last_in_chunk] |= bit(cell.x & last_in_chunk);
        });
    }
    for (const Redrawing& redrawing : redrawings) redrawing.fill_holes(world, pools, leftovers);
}

}  // namespace scree::liquid
