#include "sim/liquid/bodies/ghosts.hpp"

#include <cstring>
#include <map>
#include <ranges>

#include "scree/base/cell_walk.hpp"
#include "scree/world/body_finder.hpp"
#include "scree/world/each_body.hpp"

namespace scree::liquid {
namespace {

/// Ghosts end this near to their body's new cells, unless the liquid is very rough.
constexpr int usual_mismatch = 3;

/// The cells that a body covers in a row of its footprint that lies within one chunk.
Mask covered_in(const Body& body, Rect row) {
    const Slot* slots = &body.placed_slots[row.corner() - body.footprint.corner()];
    Mask cells = 0;
    for (int x = 0; x < row.width(); ++x) cells |= bit_if(has_atom(slots[x]), x);
    return cells << (row.left & last_in_chunk);
}

void add_ghost_row(const Body& body, const Ghost& ghost, Page& page, Rect row) {
    const int y = row.top & last_in_chunk;
    const Mask cells = covered_in(body, row) & page.tile->bodies[y];
    if (cells == 0) return;
    const auto velocity_at = [&](int x) {
        return ghost.motion.velocity_at(center_of(page.tile->origin() + Point{x, y}) - ghost.center);
    };
    page.wall[y] &= ~cells;
    page.ghosts[y] |= cells;
    page.swept[y] |= cells;
    page.uneven[y] |= widen(1, 0, cells, 0);
    const auto fill = [across = to_units(velocity_at(0).x)](Speeds& speeds, Mask columns) {
        for_each_bit(columns, [&](int x) { speeds[x] = across; });
    };
    fill(page.left_speeds.own(y), cells | cells << 1);
    fill(page.right_speeds.own(y), cells | cells >> 1);
    page.set_rises(y, cells, [&](int x) { return to_units(velocity_at(x).y); });
}

bool is_vessel(const Body& body) {
    const std::span slots = body.placed_slots.values();
    return std::memchr(slots.data(), static_cast<int>(Slot::Pocket), slots.size()) != nullptr;
}

class Redrawing {
public:
    Redrawing(const Body& body, const Ghost& ghost, ScratchBuffer& buffer)
        : body_(body),
          ghost_(ghost),
          buffer_(buffer),
          area_(body.footprint.grown(is_vessel(body) ? longest_step : usual_mismatch)) {
        rows_.reserve(2 * static_cast<std::size_t>(body.footprint.height()));
    }

    /// Where an atom that has met the body may end. One that has spilled through a vessel's wall may go far.
    Rect area() const { return area_; }

    /// Takes an atom back to the side of the body that it started on. Returns whether it had to.
    bool turn_back(Leftovers::Atom& atom, Point cell) const {
        const std::optional<Point> stop = last_free_cell(buffer_.position_of(atom.source), cell);
        if (stop) atom.cell = buffer_.index_of(reachable(cell, *stop));
        return stop.has_value();
    }

    /// Notes the atoms of the map that have met the body, and the holes that lie outside it. It changes
    /// nothing, so threads may do this for different bodies at once.
    void check_map() {
        const Rect nearby = body_.footprint.grown(usual_mismatch);
        buffer_.for_each_row(area_, [&](Page& page, Rect row) {
            const int y = row.top & last_in_chunk;
            const Mask columns = bits_within_chunk(row.left, row.right - 1);
            Mask holes = page.holes[y] & columns;
            for_each_bit(page.filled[y] & columns, [&](int x) {
                const Point cell{(row.left & ~last_in_chunk) + x, row.top};
                Leftovers::Atom atom{page.index_of(cell), buffer_.sources[page.index_of(cell)]};
                const bool may_have_met =
                    nearby.contains(cell) || ghost_.footprint.contains(buffer_.position_of(atom.source));
                if (!may_have_met || !turn_back(atom, cell)) return;
                met_.emplace_back(page.index_of(cell), atom);
                holes |= bit(x);
            });
            if (const Rect part = row.clipped_to(body_.footprint); !part.empty())
                holes &= ~rows_.emplace_back(Row{&page, y, covered_in(body_, part)}).covered;
            for_each_bit(holes, [&](int x) { holes_.push_back(page.index_of({x, y})); });
        });
    }

    /// Takes those atoms out of the map, unless another body has done so.
    void take_atoms(Leftovers& leftovers) {
        for (const auto& [cell, atom] : met_) {
            if (std::exchange(buffer_.sources[cell], Marker::hole) == Marker::hole) continue;
            turned_back_.push_back(atom);
            leftovers.holes.push_back(cell);
        }
    }

    void make_walls() const {
        for (const Row& row : rows_) {
            row.page->wall[row.y] |= row.covered;
            int* sources = &buffer_.sources[row.page->index_of({0, row.y})];
            for_each_bit(row.covered, [&](int x) { sources[x] = Marker::wall; });
        }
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
        std::map<std::pair<int, MaterialId>, std::vector<int>> holes;
        for (const int hole : holes_ | std::views::reverse) {
            std::array<int, 4> around{};
            for (const Side side : sides)
                around[side] = buffer_.sources[buffer_.neighbor_of(hole, four_neighbors[side])];
            const auto [least, most] = std::ranges::minmax(around);
            if (buffer_.sources[hole] == Marker::hole && least != Marker::air && most >= first_atom)
                holes[liquid_of(most)].push_back(hole);
        }
        for (const Leftovers::Atom& atom : turned_back_) {
            std::vector<int>& own = holes[liquid_of(atom.source)];
            if (own.empty()) {
                leftovers.atoms.push_back(atom);
                continue;
            }
            buffer_.sources[own.back()] = atom.source;
            own.pop_back();
        }
    }

private:
    /// The cells that the body now covers in one row of a page.
    struct Row {
        Page* page;
        int y;
        Mask covered;
    };

    /// Nothing if the path is clear.
    std::optional<Point> last_free_cell(Point source, Point target) const {
        const Placement& now = body_.placement;
        const Point start = now.angle == ghost_.placement.angle
                                ? source + now.origin - ghost_.placement.origin
                                : now.to_world(ghost_.placement.to_local(source));
        if (!Rect::sized(start, {1, 1}).joined(Rect::sized(target, {1, 1})).overlaps(body_.footprint))
            return std::nullopt;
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
    /// The atoms that have met the body, each with the cell that the map has it in.
    std::vector<std::pair<int, Leftovers::Atom>> met_;
    std::vector<Leftovers::Atom> turned_back_;
    std::vector<int> holes_;
    std::vector<Row> rows_;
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
        buffer.for_each_row(ghost.footprint, [&](Page& page, Rect row) {
            add_ghost_row(world.bodies[ghost.body], ghost, page, row);
        });
}

void redraw_bodies(const FluidAccess& world, const Pools& pools, std::span<const Ghost> ghosts,
                   ScratchBuffer& buffer, Leftovers& leftovers, Workers& workers) {
    std::vector<Redrawing> redrawings;
    redrawings.reserve(ghosts.size());
    BodyFinder finder;
    for (const Ghost& ghost : ghosts) {
        redrawings.emplace_back(world.bodies[ghost.body], ghost, buffer);
        finder.add(redrawings.size() - 1, redrawings.back().area());
    }
    for (Leftovers::Atom& atom : leftovers.atoms)
        for (const std::size_t index : finder.candidates(buffer.position_of(atom.cell)))
            if (const Point cell = buffer.position_of(atom.cell); redrawings[index].area().contains(cell))
                redrawings[index].turn_back(atom, cell);
    workers.for_each(redrawings.size(), bodies_worth_sharing / 4,
                     [&](std::size_t index) { redrawings[index].check_map(); });
    for (Redrawing& redrawing : redrawings) redrawing.take_atoms(leftovers);
    for (const Redrawing& redrawing : redrawings) redrawing.make_walls();
    for (const Redrawing& redrawing : redrawings) redrawing.fill_holes(world, pools, leftovers);
}

}  // namespace scree::liquid
