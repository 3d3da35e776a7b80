#include "bodies/grid/exchange.hpp"

#include <algorithm>

#include "bodies/editing/making.hpp"
#include "bodies/grid/rasterizing.hpp"
#include "bodies/grid/walls.hpp"
#include "bodies/tuning.hpp"
#include "scree/base/batches.hpp"
#include "scree/base/cell_walk.hpp"
#include "scree/world/body_finder.hpp"
#include "scree/world/each_body.hpp"
#include "scree/world/free_cell.hpp"

namespace scree {
namespace {

Placement next_placement(const Body& body) {
    // A sleeping body can still need a new placement, if it was pushed in the tick in which it fell asleep.
    return body.awake || cell_at(body.motion.position) != body.placement.origin
               ? placement_for(body, tuning::shapes::placement_slack)
               : body.placement;
}

}  // namespace

/// One body's step from one placement to the next.
class Exchange::Move {
public:
    Move(BodyAccess& world, Body& body)
        : world_(world), grid_(world.grid), body_(body), old_(body.placement), old_footprint_(body.footprint) {}

    Rect swept_area() const { return old_footprint_.joined(body_.footprint); }
    std::size_t atoms_in_hand() const { return displaced_.size() + enclosed_gas_.size(); }

    /// Lifts the body's atoms out of the grid and sets its new placement. Threads may do this for different
    /// bodies at once.
    void lift_atoms() {
        const Placement next = next_placement(body_);
        if (next == old_) return;
        vacated_ = take_atoms(world_.matter, body_);
        old_placed_slots_ = std::move(body_.placed_slots);
        body_.place(next);
    }

    /// Releases the vacated cells, and picks up the contents that must move with the body. Each atom picked up
    /// may end as a particle, so it takes one from `space`, the number of particles that may still be launched.
    void leave(std::size_t& space) {
        for (const Point cell : vacated_) grid_.disown(cell);
        take_contents_along(space);
        if (body_.is_balloon && old_placed_slots_) take_gas_along(space);
    }

    void arrive(Ground& ground, std::span<const Blade> blades, std::size_t& space) {
        const std::vector<Displaced> pushed =
            rasterize_hidden(world_.matter, body_, ground, find_blade(blades, body_.id), space);
        space -= pushed.size();
        displaced_.insert(displaced_.end(), pushed.begin(), pushed.end());
    }

    void put_back_displaced() {
        const Bands& bands = world_.materials->bands();
        Random random = world_.clock.random().at(body_.placement.origin, Purpose::Displace);

        for (const Displaced& gas : enclosed_gas_) {
            const Point cell = carried(gas.cell);
            if (grid_.material(cell) == empty_id)
                grid_.set(cell, gas.atom);
            else
                displaced_.push_back(gas);
        }
        const Vec2 center = body_.center_in_world();
        for (const Displaced& each : displaced_) {
            if (each.ploughed_by != nullptr && plough(world_, body_, *each.ploughed_by, each.cell, each.atom))
                continue;
            const bool enclosed = was_in_pocket(each.cell);
            const Vec2 velocity = body_.velocity_off_center(center_of(each.cell) - center);
            if (bands.is_liquid(each.atom.material)) {
                // This liquid was asleep or falling. It becomes a particle, which the liquid solver takes in at
                // the next tick unless it has landed by then.
                launch(world_.particles,
                       {each.atom, center_of(beside_body(carried(each.cell), enclosed)), velocity, 1});
                continue;
            }
            const bool flung = !bands.is_airy(each.atom.material) && !enclosed && !each.rested_on_body;
            if (flung)
                fling(each, velocity, random);
            else if (!enclosed || !shove(each))
                set_aside(each);
            if (!flung && enclosed) resist(each);
        }
    }

    /// Moves a particle with the body if the body has run into it, or if it would otherwise escape through the
    /// body's wall.
    void carry(Particle& particle) const {
        const Point cell = cell_at(particle.position);
        const bool is_liquid = world_.materials->bands().is_liquid(particle.atom.material);
        if ((body_.covers(cell) && (particle.waited == 0 || is_liquid || was_in_pocket(cell))) ||
            would_escape(cell))
            particle.position =
                center_of(is_liquid ? beside_body(carried(cell), was_in_pocket(cell)) : carried(cell));
    }

private:
    bool was_in_pocket(Point cell) const {
        return (old_placed_slots_ ? *old_placed_slots_ : body_.placed_slots)
                   .at(cell - old_footprint_.corner()) == Slot::Pocket;
    }
    bool would_escape(Point cell) const { return was_in_pocket(cell) && is_outside(cell); }

    /// Picks up the loose atoms that a fast body would step over and leave outside its pockets. Awake liquid is
    /// left to the liquid solver.
    void take_contents_along(std::size_t& space) {
        const Point step = body_.placement.origin - old_.origin;
        if (std::abs(step.x) + std::abs(step.y) < 2 && body_.placement.angle == old_.angle) return;
        body_.slots.bounds().for_each([&](Point local) {
            if (body_.slots[local] != Slot::Pocket || space == 0) return;
            const Point cell = old_.to_world(local);
            if (!grid_.bounds().contains(cell) || !world_.materials->bands().is_loose(grid_.material(cell)) ||
                !would_escape(cell) || grid_.heading(cell) == in_current)
                return;
            displaced_.push_back({cell, grid_.get(cell)});
            --space;
            grid_.set(cell, {});
        });
    }

    /// Picks up all the gas inside a balloon. A full balloon has no space near its floor for the gas that its
    /// move would push aside.
    void take_gas_along(std::size_t& space) {
        old_footprint_.clipped_to(grid_.bounds()).for_each([&](Point cell) {
            if (!was_in_pocket(cell) || !world_.materials->bands().is_gas(grid_.material(cell)) || space == 0)
                return;
            enclosed_gas_.push_back({cell, grid_.get(cell)});
            --space;
            grid_.set(cell, {});
        });
    }

    /// Returns where something at `cell` would be if it had moved with the body, which keeps it on the same
    /// side of the body's walls. The move stops at terrain.
    Point carried(Point cell) const {
        CellWalk walk(center_of(cell), to_vec(body_.placement.to_world(old_.to_local(cell)) - cell));
        while (walk.step()) {
            const Point next = walk.cell();
            if (!grid_.bounds().contains(next) || world_.matter.is_barrier(next)) break;
            cell = next;
        }
        return cell;
    }

    /// Rounding may leave a carried cell under the body. This returns the nearest cell that is not, and that is
    /// inside the body's pocket if `enclosed`, or outside it if not.
    Point beside_body(Point cell, bool enclosed) const {
        constexpr int reach = 2;
        for (int distance = 1; distance <= reach && grid_.is_owned(cell); ++distance) {
            for (const Point step : eight_neighbors) {
                const Point other = cell + step * distance;
                if (!grid_.bounds().contains(other) ||
                    world_.materials->bands().is_fixed(grid_.material(other)))
                    continue;
                if (is_outside(other) != enclosed &&
                    !crosses_wall(world_.matter, center_of(cell), center_of(other)))
                    return other;
            }
        }
        return cell;
    }

    bool is_outside(Point cell) const { return body_.slot_at(cell) == Slot::Outside; }

    void fling(const Displaced& grain, Vec2 velocity, Random& random) {
        const Vec2 own{0, grain.atom.fall >= fall::slowest ? fall::speed_of(grain.atom.fall) : 0};
        const Vec2 scatter{random.between(-0.5F, 0.5F), -random.between(0.2F, 0.7F)};
        const Vec2 thrown = velocity + scatter * std::max(length(velocity), 1.0F);
        launch(world_.particles, {grain.atom, center_of(carried(grain.cell)), thrown});
        // The player takes no impulse from falling grains.
        if (body_.is_player) return;
        const float mass = (*world_.materials)[grain.atom.material].mass();
        body_.apply_impulse(center_of(grain.cell), (own - velocity) * std::min(mass, body_.mass / 4));
    }

    /// Slows the body's spin by the inertia of an atom that it pushes, as a paddle or a pail does. Otherwise a
    /// wheel would lift sand at no cost.
    void resist(const Displaced& cargo) {
        const Vec2 arm = center_of(cargo.cell) - body_.center_in_world();
        body_.motion.spin /=
            1 + (*world_.materials)[cargo.atom.material].mass() * dot(arm, arm) / body_.inertia;
    }

    /// Puts a pushed atom at the far end of its row or column of cargo, in the space that the opposite wall has
    /// left. The effect is that the whole row moves along. Returns whether there was such a space.
    bool shove(const Displaced& cargo) {
        const Point start = carried(cargo.cell);
        const Point way = start - cargo.cell;
        for (const Point step : {Point{sign(way.x), 0}, Point{0, sign(way.y)}}) {
            Point cell = start;
            while (step != here && world_.materials->bands().is_loose(grid_.material(cell))) cell = cell + step;
            if (grid_.material(cell) != empty_id || is_outside(cell) || !grid_.bounds().contains(cell))
                continue;
            grid_.set(cell, cargo.atom);
            return true;
        }
        return false;
    }

    void set_aside(const Displaced& displaced) {
        const Point cell = carried(displaced.cell);
        if (const std::optional<Point> free = find_free_cell(world_.matter, cell))
            grid_.set(*free, displaced.atom);
        else
            launch(world_.particles, {displaced.atom, center_of(cell), {}, 1});
    }

    BodyAccess& world_;
    Grid& grid_;
    Body& body_;
    Placement old_;
    Rect old_footprint_;
    std::optional<Raster<Slot>> old_placed_slots_;
    std::vector<Point> vacated_;
    std::vector<Displaced> displaced_;
    std::vector<Displaced> enclosed_gas_;
};

Exchange::Exchange(BodyAccess& world, std::span<Body* const> bodies, Workers& workers)
    : world_(world), workers_(workers) {
    for (Body* body : bodies) moves_.emplace_back(world, *body);
    workers.for_each(moves_.size(), bodies_worth_sharing,
                     [&](std::size_t index) { moves_[index].lift_atoms(); });
    std::size_t space = space_in(world.particles);
    for (Move& move : moves_) move.leave(space);
}

Exchange::~Exchange() = default;

void Exchange::finish(Ground& ground, std::span<const Blade> blades) {
    if (moves_.empty()) return;
    std::size_t space = space_in(world_.particles);
    for (const Move& move : moves_) space -= std::min(space, move.atoms_in_hand());
    BodyFinder finder;
    std::vector<Rect> swept_areas;
    for (std::size_t index = 0; index < moves_.size(); ++index) {
        moves_[index].arrive(ground, blades, space);
        finder.add(index, swept_areas.emplace_back(moves_[index].swept_area()));
    }
    constexpr std::size_t batch_size = 256;
    for_each_batch(workers_, world_.particles.size(), batch_size, [&](std::size_t first, std::size_t end) {
        for (Particle& particle : std::span(world_.particles).subspan(first, end - first)) {
            if (world_.materials->bands().rays.contains(particle.atom.material)) continue;
            for (const std::size_t index : finder.candidates(cell_at(particle.position)))
                if (swept_areas[index].contains(cell_at(particle.position))) moves_[index].carry(particle);
        }
    });

    for (Move& move : moves_) move.put_back_displaced();
}

std::vector<Body*> moved_bodies(const Grid& grid, BodyState& rigid) {
    std::vector<Body*> moved;
    for (Body& body : rigid.bodies)
        if (next_placement(body) != body.placement ||
            (body.hidden_count > 0 && grid.is_disturbed(body.footprint)))
            moved.push_back(&body);
    return moved;
}

void rasterize_bodies(BodyAccess& world, Ground& ground, const std::function<bool(const Body&)>& is_chosen,
                      Workers& workers) {
    std::vector<Body*> chosen;
    for (Body& body : world.rigid.bodies)
        if (is_chosen(body)) chosen.push_back(&body);
    Exchange(world, chosen, workers).finish(ground);
}

}  // namespace scree
