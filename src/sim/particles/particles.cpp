#include "sim/particles/particles.hpp"

#include <optional>

#include "scree/base/cell_walk.hpp"
#include "scree/world/free_cell.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::flight;

class Flight {
public:
    explicit Flight(FlightAccess& world) : world_(world), grid_(world.grid), bands_(world.materials->bands()) {}

    /// Returns whether the particle is still in the air.
    bool advance(Particle& particle) {
        if (bands_.rays.contains(particle.atom.material)) return true;
        const Point start = cell_at(particle.position);
        if (particle.waited > 0 || stops(particle, start)) return !land(particle);
        if (bands_.is_liquid(grid_.material(start)))
            particle.velocity = particle.velocity * kept_in_liquid;
        else
            meet_air(particle, start);
        particle.velocity.y += gravity;
        const float speed = length(particle.velocity);
        if (speed > fastest_flight) particle.velocity = particle.velocity * (fastest_flight / speed);

        CellWalk walk(particle.position, particle.velocity);
        for (Point last = walk.cell(); walk.step(); last = walk.cell()) {
            if (stops(particle, walk.cell())) return collide(particle, last, walk.cell());
            if (!grid_.bounds().contains(walk.cell())) return false;
        }
        particle.position = walk.end();
        return true;
    }

private:
    /// Applies quadratic air drag, as an implicit step. Spray always feels drag, and dust does wherever the
    /// wind is being simulated. Other particles feel none.
    void meet_air(Particle& particle, Point cell) const {
        const MaterialId id = particle.atom.material;
        const bool is_spray = bands_.is_liquid(id);
        if (!is_spray && !bands_.dusts.contains(id)) return;
        const AirCell* air_cell = world_.air.air_cell_at(cell);
        if (!is_spray && air_cell == nullptr) return;
        const float falling_speed = is_spray ? terminal_speed : (*world_.materials)[id].lifting_speed();
        const Vec2 slip = (air_cell != nullptr ? air_cell->velocity_at(cell) : Vec2{}) - particle.velocity;
        const float drag = gravity * length(slip) / (falling_speed * falling_speed);
        particle.velocity = particle.velocity + slip * (drag / (1 + drag));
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

    /// Bounces or lands a particle that has hit `obstacle` from the cell `last`. Returns whether it is still in
    /// flight.
    bool collide(Particle& particle, Point last, Point obstacle) {
        particle.position = center_of(last);
        Vec2& velocity = particle.velocity;
        const bool sideways = obstacle.x != last.x;
        float& into = sideways ? velocity.x : velocity.y;
        float& along = sideways ? velocity.y : velocity.x;
        if (grid_.is_owned(obstacle)) {
            const float mass = (*world_.materials)[particle.atom.material].mass();
            world_.impulses.push_back({obstacle, (sideways ? Vec2{into, 0} : Vec2{0, into}) * mass, mass});
        }
        const bool on_floor = obstacle.y > last.y;
        const bool wet = bands_.is_liquid(grid_.material(obstacle)) || bands_.is_liquid(particle.atom.material);
        if (on_floor && (wet || into < slowest_bounce)) return !land(particle);
        into *= wet ? -wet_restitution : -restitution;
        if (!sideways) along *= kept_along;
        return true;
    }

    /// Puts a particle back into the grid at the nearest free cell. Returns false if it has to wait for one.
    bool land(Particle& particle) {
        // A particle that lands in a fluid takes that cell, and the displaced fluid becomes the particle.
        const Point spot = cell_at(particle.position);
        const Atom fluid = grid_.get(spot);
        const MaterialId id = particle.atom.material;
        if (bands_.is_gas(fluid.material) ? !bands_.is_airy(id)
                                          : bands_.is_liquid(fluid.material) && bands_.solids.contains(id)) {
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
    FreeCellFinder free_cells_{world_.matter, world_.bodies};
};

}  // namespace

void move_particles(FlightAccess& world) {
    Flight flight(world);
    std::size_t kept = 0;
    for (Particle& particle : world.particles)
        if (flight.advance(particle)) world.particles[kept++] = particle;
    world.particles.resize(kept);
}

}  // namespace scree
