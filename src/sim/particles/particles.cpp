#include "sim/particles/particles.hpp"

#include <optional>
#include <ranges>

#include "scree/base/batches.hpp"
#include "scree/base/cell_walk.hpp"
#include "scree/world/body_finder.hpp"
#include "scree/world/free_cell.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::flight;

class Flight {
public:
    explicit Flight(FlightAccess& world) : world_(world), grid_(world.grid), bands_(world.materials->bands()) {}

    /// Moves a particle whose path in this tick is clear. Returns false, and leaves it as it was, if it meets
    /// anything. Threads may call this for different particles at once.
    bool try_free_flight(Particle& particle) const {
        if (bands_.rays.contains(particle.atom.material)) return true;
        if (must_land(particle)) return false;
        const Vec2 before = std::exchange(particle.velocity, next_velocity(particle));
        if (first_obstacle(particle)) {
            particle.velocity = before;
            return false;
        }
        particle.position = particle.position + particle.velocity;
        return true;
    }

    /// Moves any particle, and bounces or lands it. Returns whether it is still in the air.
    bool advance(Particle& particle) {
        if (must_land(particle)) return !land(particle);
        particle.velocity = next_velocity(particle);
        if (const std::optional<Obstacle> obstacle = first_obstacle(particle))
            return stops(particle, obstacle->cell) && collide(particle, obstacle->last_free, obstacle->cell);
        particle.position = particle.position + particle.velocity;
        return true;
    }

private:
    /// A cell that stops a particle or lies beyond an open edge, and the cell before it on the path.
    struct Obstacle {
        Point cell;
        Point last_free;
    };

    bool must_land(const Particle& particle) const {
        const Point cell = cell_at(particle.position);
        // Rubble with nothing under it is about to fall too, so it buries no particle.
        return particle.waited > 0 ||
               (stops(particle, cell) && (!world_.matter.is_rubble(cell) || stops(particle, cell + below)));
    }

    Vec2 next_velocity(const Particle& particle) const {
        const Point cell = cell_at(particle.position);
        Vec2 velocity = bands_.is_liquid(grid_.material(cell)) ? particle.velocity * kept_in_liquid
                                                               : velocity_after_drag(particle, cell);
        velocity.y += gravity;
        const float speed = length(velocity);
        return speed > fastest_flight ? velocity * (fastest_flight / speed) : velocity;
    }

    [[gnu::always_inline]] std::optional<Obstacle> first_obstacle(const Particle& particle) const {
        CellWalk walk(particle.position, particle.velocity);
        for (Point last = walk.cell(); walk.step(); last = walk.cell())
            if (stops(particle, walk.cell()) || !grid_.bounds().contains(walk.cell()))
                return Obstacle{walk.cell(), last};
        return std::nullopt;
    }

    /// Applies quadratic air drag, as an implicit step. Spray always feels drag, and dust does wherever the
    /// wind is being simulated. Other particles feel none.
    Vec2 velocity_after_drag(const Particle& particle, Point cell) const {
        const MaterialId id = particle.atom.material;
        const bool is_spray = bands_.is_liquid(id);
        if (!is_spray && !bands_.dusts.contains(id)) return particle.velocity;
        const AirCell* air_cell = world_.air.air_cell_at(cell);
        if (!is_spray && air_cell == nullptr) return particle.velocity;
        const float falling_speed = is_spray ? terminal_speed : (*world_.materials)[id].lifting_speed();
        const Vec2 slip = (air_cell != nullptr ? air_cell->velocity_at(cell) : Vec2{}) - particle.velocity;
        const float drag = gravity * length(slip) / (falling_speed * falling_speed);
        return particle.velocity + slip * (drag / (1 + drag));
    }

    /// Returns whether the atom in `cell` blocks the particle. Atoms that are themselves falling do not. Nor
    /// does liquid block a rising particle, or a splash would be swallowed by the surface that closes over it.
    bool stops(const Particle& particle, Point cell) const {
        const MaterialId id = grid_.material(cell);
        // A solid particle passes through liquid, since it would otherwise land and be fixed on the surface.
        const bool swims = particle.velocity.y < -gravity || bands_.solids.contains(particle.atom.material);
        if (bands_.is_airy(id) || (swims && bands_.is_liquid(id))) return false;
        if (bands_.is_fixed(id) || grid_.fall(cell) < fall::slowest) return true;
        // A packed column of grains that is descending to a neck does block particles.
        const auto is_grain = [&](Point at) {
            return bands_.is_loose(grid_.material(at)) && !bands_.is_liquid(grid_.material(at));
        };
        return is_grain(cell) && std::ranges::all_of(std::array<Point, 3>{{below, {-1, 1}, {1, 1}}},
                                                     [&](Point step) { return is_grain(cell + step); });
    }

    /// The velocity of the body that has a cell, or zero.
    Vec2 velocity_of_body_at(Point cell) {
        if (!grid_.is_owned(cell)) return {};
        if (!bodies_) bodies_.emplace(world_.bodies);
        for (const std::size_t index : bodies_->candidates(cell))
            if (const Body& body = world_.bodies[index]; body.awake && body.covers(cell))
                return body.velocity_at(center_of(cell));
        return {};
    }

    /// Bounces or lands a particle that has hit `obstacle` from the cell `last`. The bounce is worked out in
    /// the obstacle's frame. Returns whether the particle is still in flight.
    bool collide(Particle& particle, Point last, Point obstacle) {
        particle.position = center_of(last);
        const MaterialId id = particle.atom.material;
        const Vec2 inward = to_vec(obstacle - last);
        if (grid_.is_owned(obstacle)) {
            const float mass = (*world_.materials)[id].mass();
            world_.impulses.push_back({obstacle, inward * (dot(particle.velocity, inward) * mass), mass});
        }
        const Vec2 frame = velocity_of_body_at(obstacle);
        const Vec2 relative = particle.velocity - frame;
        const float approach = dot(relative, inward);
        const bool wet = bands_.is_liquid(grid_.material(obstacle)) || bands_.is_liquid(id);
        // A crumb that landed on a moving body would be left behind as terrain, in the way of other bodies.
        const bool can_land = inward.y > 0 && (!bands_.solids.contains(id) || length(frame) < fastest_bed);
        if (can_land && (wet || approach < slowest_bounce)) return !land(particle);
        if (approach <= 0) return true;
        const Vec2 along = (relative - inward * approach) * (inward.y != 0 ? kept_along : 1);
        particle.velocity = frame + along - inward * (approach * (wet ? wet_restitution : restitution));
        return true;
    }

    /// Puts a particle back into the grid at the nearest free cell. Returns false if it has to wait for one.
    bool land(Particle& particle) {
        const MaterialId id = particle.atom.material;
        const Point spot = cell_at(particle.position);
        const MaterialId there = grid_.material(spot);
        const bool displaces =
            bands_.is_gas(there) ? !bands_.is_airy(id) : bands_.is_liquid(there) && bands_.solids.contains(id);
        if (displaces) {
            // The fluid that was in the cell becomes the particle.
            const Atom fluid = grid_.get(spot);
            set_down(particle, spot);
            particle.atom = fluid;
        }
        const std::optional<Point> cell = free_cells_.find(spot, particle.waited);
        if (!cell) {
            // A waiting particle does not age if its search was skipped because this tick's search budget ran
            // out.
            if (particle.waited == 0 || !free_cells_.is_spent()) ++particle.waited;
            particle.velocity = {};
            return false;
        }
        set_down(particle, *cell);
        return true;
    }

    void set_down(const Particle& particle, Point cell) {
        Atom atom = particle.atom;
        if (bands_.is_loose(atom.material)) atom.fall = fall::resting;
        if (bands_.is_liquid(atom.material)) {
            const bool joins_pool = bands_.is_liquid(grid_.material(cell + below));
            atom.set_current(Current::at(particle.velocity * (joins_pool ? 1 : wet_restitution)));
        }
        if (bands_.solids.contains(atom.material)) atom.heading = landed_as_rubble;
        grid_.set(cell, atom);
    }

    FlightAccess& world_;
    Grid& grid_;
    const Bands& bands_;
    std::optional<BodyFinder> bodies_;  ///< made when a particle first hits a body
    FreeCellFinder free_cells_{world_.matter, world_.bodies};
};

}  // namespace

void move_particles(FlightAccess& world, Workers& workers) {
    ParticleLayer& particles = world.particles;
    Flight flight(world);
    constexpr std::size_t batch_size = 256;
    std::vector<std::vector<std::size_t>> hindered(count_batches(particles.size(), batch_size));
    for_each_batch(workers, particles.size(), batch_size, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index)
            if (!flight.try_free_flight(particles[index])) hindered[first / batch_size].push_back(index);
    });
    for (const std::size_t index : hindered | std::views::join)
        if (!flight.advance(particles[index])) particles[index].atom.material = empty_id;
    std::erase_if(particles, [](const Particle& particle) { return particle.atom.material == empty_id; });
}

}  // namespace scree
