#include "sim/signals/pumps.hpp"

#include <algorithm>

#include "sim/tuning.hpp"

namespace scree::signals {
namespace {

using Opening = Pumps::Opening;

std::vector<Opening> openings_of(const World& world, const Part& part) {
    std::vector<Opening> openings;
    for (const Point cell : part.cells(world))
        for (const Point way : four_neighbors)
            if (world.grid.bounds().contains(cell + way) &&
                !world.materials->bands().is_fixed(world.grid.material(cell + way)))
                openings.push_back({cell + way, way});
    return openings;
}

/// Returns whether there was a way.
bool eject(World& world, Atom atom, const Opening& outlet) {
    const Bands& bands = world.materials->bands();
    const MaterialId there = world.grid.material(outlet.cell);
    const Vec2 velocity = to_vec(outlet.outward) * tuning::circuits::pumping_speed;
    if (there == empty_id) {
        if (bands.is_liquid(atom.material)) atom.set_current(Current::at(velocity));
        world.grid.set(outlet.cell, atom);
        return true;
    }
    if (!world.has_space_for_particles() || !(bands.is_liquid(there) || bands.is_gas(there))) return false;
    world.launch({atom, center_of(outlet.cell), velocity, 1});
    return true;
}

void teleport(World& world, const Part& entrance, const std::vector<Opening>& ways_out) {
    const MaterialTable& materials = *world.materials;
    std::vector<Opening> arrivals = openings_of(world, entrance);
    std::erase_if(arrivals, [&](const Opening& each) { return world.grid.material(each.cell) == empty_id; });
    if (arrivals.empty()) return;
    Dice dice = world.dice().at(arrivals.front().cell, Purpose::Pump);
    for (const Opening& arrival : arrivals) {
        const Opening& way_out = ways_out[dice.pick(static_cast<int>(ways_out.size()))];
        const Atom atom = world.grid.get(arrival.cell);
        if (materials[atom.material].is_movable() && arrival.cell != way_out.cell &&
            eject(world, atom, way_out))
            world.grid.set(arrival.cell, {});
        else if (world.grid.material(way_out.cell) != atom.material)
            world.grid.mark_dirty(arrival.cell);
    }
}

}  // namespace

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
    const auto backlog = std::ranges::count_if(waiting_.candidates(exit.surroundings), [&](std::size_t index) {
        return exit.surroundings.contains(cell_at(particles[index].position));
    });
    return backlog < std::ssize(exit.openings) ? exit.openings : std::span<const Opening>();
}

void Pumps::pump(const Part& pump) {
    const Bands& bands = world_.materials->bands();
    const auto is_fluid = [&](const Opening& each) {
        const MaterialId id = world_.grid.material(each.cell);
        return bands.is_liquid(id) || bands.is_gas(id);
    };
    std::vector<Opening> intakes = openings_of(world_, pump);
    std::erase_if(intakes, std::not_fn(is_fluid));
    for (const int spout : pump.partners) {
        if (intakes.empty()) return;
        const std::span<const Opening> outlets = ways_out_of(spout);
        if (outlets.empty()) continue;
        Dice dice = world_.dice().at(outlets.front().cell, Purpose::Pump);
        std::vector<std::size_t> emptied;
        for (const Opening& outlet : outlets) {
            if (emptied.size() == intakes.size()) return;
            const std::size_t pick = dice.pick(static_cast<int>(intakes.size()));
            const Opening& intake = intakes[pick];
            world_.grid.mark_dirty(intake.cell);
            if (!is_fluid(intake) || intake.cell == outlet.cell || !dice.roll(pump.material->spread) ||
                !eject(world_, world_.grid.get(intake.cell), outlet))
                continue;
            world_.grid.set(intake.cell, {});
            emptied.push_back(pick);
        }
        // The next spout draws on the faces that still have something.
        sort_and_drop_repeats(emptied, std::identity());
        for (; !emptied.empty(); emptied.pop_back(), intakes.pop_back())
            intakes[emptied.back()] = intakes.back();
    }
}

void Pumps::work_portals(std::span<const int> portals) {
    std::map<MaterialId, std::vector<Opening>> ways_out;
    for (const int number : portals) {
        const Part& entrance = parts_[number];
        if (!entrance.material->leads_to.named()) continue;
        const auto [found, is_new] = ways_out.try_emplace(entrance.material->leads_to.id);
        for (int other = 0; is_new && other < std::ssize(parts_); ++other)
            if (parts_[other].material == &(*world_.materials)[found->first])
                append(found->second, ways_out_of(other));
        if (!found->second.empty()) teleport(world_, entrance, found->second);
    }
}

}  // namespace scree::signals
