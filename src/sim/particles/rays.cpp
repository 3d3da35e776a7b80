#include "sim/particles/rays.hpp"

#include <numbers>

#include "scree/base/cell_walk.hpp"
#include "sim/particles/optics.hpp"
#include "sim/rules/rules.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::rays;

/// The flight of one ray during one tick.
class RayFlight {
public:
    RayFlight(FlightAccess& world, Particle& ray, Random& random, std::vector<Particle>& born)
        : world_(world), materials_(*world.materials), ray_(ray), random_(random), born_(born) {}

    /// Moves the ray, and returns whether it still exists.
    bool advance() {
        if (kind().lifetime > 0 && random_.one_in(kind().lifetime)) return false;
        if (kind().behavior == Behavior::Bolt) veer();
        // Light changes direction only at the start of a tick, so that the straight trail drawn behind it
        // matches its real path.
        constexpr int most_turns = 3;
        Fate fate = Fate::Turned;
        for (int turn = 0; turn < most_turns && fate == Fate::Turned; ++turn) fate = fly();
        return fate == Fate::FliesOn;
    }

private:
    enum class Fate : std::uint8_t { FliesOn, Turned, Ended };

    const Material& kind() const { return materials_[ray_.atom.material]; }
    const Material& material_at(Point cell) const { return materials_[world_.grid.material(cell)]; }

    Fate fly() {
        CellWalk walk(ray_.position, ray_.velocity);
        const Point start = walk.cell();
        for (Point last = start; walk.step(); last = walk.cell()) {
            const Point cell = walk.cell();
            if (!world_.grid.bounds().contains(cell)) return Fate::Ended;
            if (kind().behavior == Behavior::Light && is_surface(last, cell)) {
                ray_.position = center_of(last);
                return last == start ? turn(last, cell) : Fate::FliesOn;
            }
            const Vec2 before = ray_.velocity;
            if (!pass(cell)) return Fate::Ended;
            if (ray_.velocity == before) continue;
            ray_.position = center_of(cell);
            return Fate::FliesOn;
        }
        ray_.position = walk.end();
        return Fate::FliesOn;
    }

    bool is_surface(Point from, Point next) const {
        const Material& medium = material_at(next);
        return medium.reflects || (medium.shading() < 1 && medium.refraction != material_at(from).refraction);
    }

    /// Reflects or refracts light at the surface between two cells.
    Fate turn(Point from, Point next) {
        const Material& medium = material_at(next);
        if (medium.dispersion > 0 && is_white(color())) ray_.atom.paint(spectral_color(random_));
        const Vec2 normal = surface_normal(world_, from, next);
        // A stair step of a sloping surface may block light that is already moving away from that surface.
        const bool grazes = dot(ray_.velocity, normal) >= 0;
        const std::optional<Vec2> bent =
            medium.reflects ? std::nullopt
            : grazes        ? ray_.velocity
                            : refracted(ray_.velocity, normal,
                                        index_for(color(), material_at(from)) / index_for(color(), medium));
        ray_.velocity = bent.value_or(reflected(ray_.velocity, grazes ? to_vec(from - next) : normal));
        if (bent) ray_.position = center_of(next);
        return !bent || pass(next) ? Fate::Turned : Fate::Ended;
    }

    Color color() const { return color_of(ray_.atom, kind()); }

    /// Lets the ray interact with the atom in `cell`. Returns whether the ray survives.
    bool pass(Point cell) {
        const MaterialId id = world_.grid.material(cell);
        if (const Reaction* reaction = materials_.reaction(ray_.atom.material, id);
            reaction != nullptr && random_.sample(reaction->chance))
            return react_with(cell, *reaction);
        if (id != empty_id && random_.sample(stopping_chance(materials_[id]))) {
            strike(cell);
            return false;
        }
        if (id == empty_id && kind().growth.stem.named())
            world_.grid.set(cell, materials_.make(kind().growth.stem.id, random_));
        if (id != empty_id && kind().behavior == Behavior::Light && is_white(color()))
            if (const Atom filter = world_.grid.get(cell); filter.is_painted())
                ray_.atom.paint(filter.extras.tint);
        return true;
    }

    Chance stopping_chance(const Material& obstacle) const {
        if (kind().behavior == Behavior::Light) return Chance(obstacle.shading());
        if (kind().behavior == Behavior::Bolt) return Chance(obstacle.is_gas() || obstacle.is_ray() ? 0 : 1);
        return Chance(obstacle.indestructible || kind().range == 0 ? 1 : obstacle.mass() / kind().range);
    }

    void strike(Point cell) {
        Atom atom = world_.grid.get(cell);
        const Material& struck = materials_[atom.material];
        if (struck.indestructible) return;
        const Atom before = atom;
        if (!struck.thermostat) atom.heat = to_heat(to_celsius(atom.heat) + kind().spark_heating);
        if ((kind().powers || struck.senses_rays) && conducts_now(atom, struck))
            atom.enter(Mode::Live, tuning::circuits::jolt_ticks);
        if (atom != before) world_.grid.set(cell, atom);
    }

    /// Carries out a reaction between the ray and an atom. If the ray's product is also a ray, it is scattered
    /// in a random direction and the result is true.
    bool react_with(Point cell, const Reaction& reaction) {
        const Atom old = world_.grid.get(cell);
        if (const Atom atom = after_reaction(old, reaction, 1, materials_, random_); atom != old) {
            if (world_.matter.is_terrain(cell) && !materials_.bands().solids.contains(atom.material))
                world_.cuts.push_back(cell);
            world_.grid.set(cell, atom);
        }
        if (const MaterialId id = reaction.emits.pick(random_); materials_[id].is_ray()) {
            const Atom atom = materials_.make(id, random_);
            born_.push_back({atom, center_of(cell), ray_velocity(materials_[id], random_)});
        }
        if (reaction.into[0]) ray_.atom = materials_.make(reaction.into[0]->pick(random_), random_);
        if (kind().is_ray()) ray_.velocity = ray_velocity(kind(), random_);
        return kind().is_ray();
    }

    void veer() {
        ray_.velocity = ray_velocity(kind(), random_);
        if (random_.sample(kind().growth.branching)) born_.push_back(ray_);
    }

    FlightAccess& world_;
    const MaterialTable& materials_;
    Particle& ray_;
    Random& random_;
    std::vector<Particle>& born_;
};

std::size_t count_rays(const ParticleLayer& particles, const Bands& bands) {
    return std::ranges::count_if(particles,
                                 [&](const Particle& each) { return bands.rays.contains(each.atom.material); });
}

}  // namespace

Vec2 ray_velocity(const Material& ray, Random& random, Point direction) {
    if (ray.behavior == Behavior::Bolt) return Vec2{random.between(-bolt_veer, bolt_veer), 1} * bolt_speed;
    const float speed = ray.behavior == Behavior::Light ? light_speed : radiation_speed;
    if (direction != here) return to_vec(direction) * speed;
    const auto [sine, cosine] = sine_and_cosine(random.between(0, 2) * std::numbers::pi);
    return Vec2{static_cast<float>(cosine), static_cast<float>(sine)} * speed;
}

bool has_space_for_rays(const ParticleLayer& particles, const Bands& bands) {
    return particles.size() < most_rays || count_rays(particles, bands) < most_rays;
}

void move_rays(FlightAccess& world) {
    const MaterialSet& rays = world.materials->bands().rays;
    Random random = world.clock.random().at(here, Purpose::Ray);
    std::vector<Particle> born;
    bool has_ended = false;
    for (Particle& particle : world.particles) {
        if (!rays.contains(particle.atom.material) || RayFlight(world, particle, random, born).advance())
            continue;
        particle.atom.material = empty_id;
        has_ended = true;
    }
    if (has_ended)
        std::erase_if(world.particles, [](const Particle& each) { return each.atom.material == empty_id; });
    if (born.empty()) return;
    const std::size_t space =
        most_rays - std::min(most_rays, count_rays(world.particles, world.materials->bands()));
    append(world.particles, std::span(born).first(std::min(space, born.size())));
}

}  // namespace scree
