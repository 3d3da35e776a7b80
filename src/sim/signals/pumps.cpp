#include "sim/signals/pumps.hpp"

#include <algorithm>

#include "scree/base/cell_walk.hpp"
#include "sim/tuning.hpp"

namespace scree::signals {
namespace {

using Opening = Pumps::Opening;

std::vector<Opening> openings_of(const SignalAccess& world, const Part& part) {
    std::vector<Opening> openings;
    for (const Point cell : part.cells(world))
        for (const Point way : four_neighbors)
            if (world.grid.bounds().contains(cell + way) &&
                !world.materials->bands().is_fixed(world.grid.material(cell + way)))
                openings.push_back({cell + way, way});
    return openings;
}

/// How fast an atom is going into the part that it touches, in cells a tick.
float speed_into(const Opening& opening, const Matter& matter, Pressures& pressures) {
    const Atom atom = matter.grid.get(opening.cell);
    const Bands& bands = matter.materials->bands();
    if (!bands.is_loose(atom.material)) return 0;
    const bool is_dropping = atom.fall >= fall::slowest || atom.fall < fall::resting;
    const Vec2 velocity =
        is_dropping ? Vec2{0, fall::speed_of(std::abs(atom.fall))} : atom.extras.current.velocity();
    const float speed = -dot(velocity, to_vec(opening.outward));
    if (!bands.is_liquid(atom.material)) return speed;
    // The liquid solver treats a portal as a wall, which turns speed into pressure. Bernoulli's law, v² = 2 p /
    // density, recovers the speed.
    const float head =
        2 * std::max(0.0F, pressures.at(opening.cell)) / (*matter.materials)[atom.material].mass();
    return std::max(speed, std::sqrt(head));
}

/// Sends an atom out of `outlet`, into the grid or as a particle. Returns false if the outlet is blocked.
bool eject(SignalAccess& world, Atom atom, const Opening& outlet, float speed) {
    const Bands& bands = world.materials->bands();
    const MaterialId there = world.grid.material(outlet.cell);
    const bool is_liquid = bands.is_liquid(atom.material);
    const Vec2 velocity = to_vec(outlet.outward) * std::max(speed, tuning::circuits::pumping_speed);
    // A fast atom leaves as a particle, because an atom in the grid cannot keep a high speed in every
    // direction.
    const bool is_thrown = speed > tuning::circuits::pumping_speed && has_space(world.particles);
    if (there == empty_id && !is_thrown) {
        if (is_liquid) atom.set_current(Current::at(velocity));
        world.grid.set(outlet.cell, atom);
        return true;
    }
    const bool gives_way = there == empty_id || bands.is_liquid(there) || bands.is_gas(there);
    if (!gives_way || !has_space(world.particles)) return false;
    launch(world.particles, {atom, center_of(outlet.cell), velocity, there == empty_id ? 0 : 1});
    return true;
}

/// Removes the openings at some distinct indices, and moves the last ones into their places.
void remove_openings(std::vector<Opening>& openings, std::vector<std::size_t> indices) {
    std::ranges::sort(indices);
    for (; !indices.empty(); indices.pop_back(), openings.pop_back())
        openings[indices.back()] = openings.back();
}

}  // namespace

bool Pumps::carry(const Opening& intake, const Opening& outlet, float speed) {
    const Atom atom = world_.grid.get(intake.cell);
    if (intake.cell == outlet.cell) return false;
    const Material& material = (*world_.materials)[atom.material];
    if (atom.material == empty_id) return transfers().move_air(intake.cell, outlet.cell);
    if (!eject(world_, atom, outlet, speed)) return false;
    if (material.is_gas()) transfers().move_with_atom(intake.cell, outlet.cell, material);
    world_.grid.set(intake.cell, {});
    return true;
}

gas::Transfers& Pumps::transfers() {
    return transfers_ ? *transfers_ : transfers_.emplace(world_);
}

std::span<const Opening> Pumps::ways_out_of(int part) {
    const auto [entry, is_new] = exits_.try_emplace(part);
    Exit& exit = entry->second;
    if (is_new) exit.openings = openings_of(world_, parts_[part]);
    if (exit.openings.empty()) return {};
    if (is_new) exit.surroundings = box_around(parts_[part].cells(world_)).grown(2);

    const std::vector<Particle>& particles = world_.particles;
    for (; particles_seen_ < particles.size(); ++particles_seen_)
        if (const Particle& particle = particles[particles_seen_]; particle.waited > 0)
            waiting_.add(particles_seen_, Rect::sized(cell_at(particle.position), {1, 1}));
    const std::vector<std::size_t> backlog = waiting_.find(exit.surroundings, [&](std::size_t index) {
        return exit.surroundings.contains(cell_at(particles[index].position));
    });
    return backlog.size() < exit.openings.size() ? exit.openings : std::span<const Opening>();
}

void Pumps::pump(const Part& pump) {
    const Bands& bands = world_.materials->bands();
    std::vector<Opening> intakes = openings_of(world_, pump);
    const bool is_primed = std::ranges::any_of(
        intakes, [&](const Opening& each) { return bands.is_liquid(world_.grid.material(each.cell)); });
    const auto can_take = [&](const Opening& each) {
        const MaterialId id = world_.grid.material(each.cell);
        return bands.is_liquid(id) || bands.is_gas(id) || (id == empty_id && !is_primed);
    };
    std::erase_if(intakes, std::not_fn(can_take));
    for (const int spout : pump.partners) {
        if (intakes.empty()) return;
        const std::span<const Opening> outlets = ways_out_of(spout);
        if (outlets.empty() || pressures_.at(outlets.back().cell) > tuning::circuits::stalling_pressure)
            continue;
        Random random = world_.clock.random().at(outlets.front().cell, Purpose::Pump);
        std::vector<std::size_t> emptied;
        for (const Opening& outlet : outlets) {
            if (emptied.size() == intakes.size()) return;
            std::size_t pick = random.pick(static_cast<int>(intakes.size()));
            // An intake gives once in a tick. One that is empty would seem to have more air to give.
            while (can_take(intakes[pick]) && std::ranges::count(emptied, pick) > 0)
                pick = (pick + 1) % intakes.size();
            const Opening& intake = intakes[pick];
            if (world_.grid.material(intake.cell) != empty_id) world_.grid.mark_dirty(intake.cell);
            if (!can_take(intake) || !random.sample(pump.material->spread) || !carry(intake, outlet, 0))
                continue;
            emptied.push_back(pick);
        }
        // The emptied intakes are removed, so that the next spout draws on the others.
        remove_openings(intakes, std::move(emptied));
    }
}

void Pumps::teleport(const Part& entrance, std::span<const Opening> ways_out) {
    const MaterialTable& materials = *world_.materials;
    std::vector<Opening> arrivals = openings_of(world_, entrance);
    std::erase_if(arrivals, [&](const Opening& each) { return world_.grid.material(each.cell) == empty_id; });
    if (arrivals.empty()) return;
    Random random = world_.clock.random().at(arrivals.front().cell, Purpose::Pump);
    std::vector<float> speeds(arrivals.size());
    std::ranges::transform(arrivals, speeds.begin(),
                           [&](const Opening& each) { return speed_into(each, world_.matter, pressures_); });
    for (auto speed = speeds.begin(); const Opening& arrival : arrivals) {
        const float own_speed = *speed++;
        const Opening& way_out = ways_out[random.pick(static_cast<int>(ways_out.size()))];
        const Atom atom = world_.grid.get(arrival.cell);
        const bool has_left = materials[atom.material].is_movable() && carry(arrival, way_out, own_speed);
        if (!has_left && world_.grid.material(way_out.cell) != atom.material)
            world_.grid.mark_dirty(arrival.cell);
    }
}

void Pumps::teleport_particles(const WaysOut& ways_out) {
    const MaterialTable& materials = *world_.materials;
    Random random = world_.clock.random().at({-1, -1}, Purpose::Pump);
    for (Particle& particle : world_.particles) {
        if (particle.waited > 0 || !materials[particle.atom.material].is_movable()) continue;
        CellWalk walk(particle.position, particle.velocity + Vec2{0, gravity});
        while (materials.bands().is_airy(world_.grid.material(walk.cell())) && walk.step()) {
        }
        const Material& struck = materials[world_.grid.material(walk.cell())];
        const auto found = struck.leads_to.named() ? ways_out.find(struck.leads_to.id) : ways_out.end();
        if (found == ways_out.end() || found->second.empty()) continue;
        const Opening& way_out = found->second[random.pick(static_cast<int>(found->second.size()))];
        if (!materials.bands().is_airy(world_.grid.material(way_out.cell))) continue;
        particle.position = center_of(way_out.cell);
        particle.velocity = to_vec(way_out.outward) * length(particle.velocity);
    }
}

void Pumps::work_portals(std::span<const int> portals) {
    WaysOut ways_out;
    for (const int number : portals) {
        const Part& entrance = parts_[number];
        if (!entrance.material->leads_to.named()) continue;
        const auto [found, is_new] = ways_out.try_emplace(entrance.material->leads_to.id);
        for (int other = 0; is_new && other < std::ssize(parts_); ++other)
            if (parts_[other].material == &(*world_.materials)[found->first])
                append(found->second, ways_out_of(other));
        if (!found->second.empty()) teleport(entrance, found->second);
    }
    if (!ways_out.empty()) teleport_particles(ways_out);
}

}  // namespace scree::signals
