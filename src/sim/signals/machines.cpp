#include "sim/signals/machines.hpp"

#include <algorithm>

#include "sim/signals/writing.hpp"
#include "sim/tuning.hpp"

namespace scree::signals {
namespace {

using namespace tuning::circuits;

/// A cell that is not fixed, beside a part.
struct Opening {
    Point cell;
    Point outward;
};

std::vector<Opening> openings_of(const World& world, const Part& part) {
    std::vector<Opening> openings;
    for (const Point cell : part.cells(world))
        for (const Point way : four_neighbors)
            if (world.grid.bounds().contains(cell + way) &&
                !world.materials->bands().is_fixed(world.grid.material(cell + way)))
                openings.push_back({cell + way, way});
    return openings;
}

Rect box_of(std::span<const Point> cells) {
    Rect box = Rect::sized(cells.front(), {1, 1});
    for (const Point cell : cells) box = box.joined(Rect::sized(cell, {1, 1}));
    return box;
}

/// A pump stalls while what it has forced into liquid finds no room.
bool is_backed_up(const World& world, const Part& spout, std::size_t openings) {
    const Rect near = box_of(spout.cells(world)).grown(2);
    return std::ranges::count_if(world.particles, [&](const Particle& particle) {
               return particle.waited > 0 && near.contains(cell_at(particle.position));
           }) >= static_cast<std::ptrdiff_t>(openings);
}

/// Returns whether there was a way.
bool eject(World& world, Atom atom, const Opening& outlet) {
    const Bands& bands = world.materials->bands();
    const MaterialId there = world.grid.material(outlet.cell);
    const Vec2 velocity = to_vec(outlet.outward) * pumping_speed;
    if (there == empty_id) {
        if (bands.is_liquid(atom.material)) atom.set_current(Current::at(velocity));
        world.grid.set(outlet.cell, atom);
        return true;
    }
    if (!world.has_space_for_particles() || !(bands.is_liquid(there) || bands.is_gas(there))) return false;
    world.launch({atom, center_of(outlet.cell), velocity, 1});
    return true;
}

std::vector<Opening> exits_of(const World& world, const Material& portal, std::span<const Part> parts) {
    std::vector<Opening> exits;
    for (const Part& part : parts) {
        if (part.material != &portal) continue;
        if (const std::vector<Opening> more = openings_of(world, part);
            !more.empty() && !is_backed_up(world, part, more.size()))
            append(exits, more);
    }
    return exits;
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

struct Attraction {
    Vec2 force;
    float torque = 0;
};

/// `near` is the distance at which the pull is halved.
Attraction attraction_of(const World& world, const Body& body, Rect magnet, float near, float reach) {
    constexpr float samples = 64;
    const int stride = 1 + static_cast<int>(std::sqrt(static_cast<float>(body.atom_count) / samples));
    const Vec2 center = body.center_in_world();
    Attraction sum;
    for (int y = stride / 2; y < body.slots.size().y; y += stride) {
        for (int x = stride / 2; x < body.slots.size().x; x += stride) {
            const Material& material = (*world.materials)[body.atoms[{x, y}].material];
            const Point cell = body.cells[{x, y}];
            const Vec2 way = to_vec(magnet.clamp(cell) - cell);
            const float distance = length(way);
            if (!has_atom(body.slots[{x, y}]) || !material.magnetic || distance == 0 || distance > reach)
                continue;
            const float weight = material.mass() * static_cast<float>(stride * stride) * gravity;
            const Vec2 force =
                way * (magnet_pull * weight / (1 + distance * distance / (near * near)) / distance);
            sum.force = sum.force + force;
            sum.torque += cross(center_of(cell) - center, force);
        }
    }
    return sum;
}

}  // namespace

void switch_appliance(World& world, Part& appliance, bool is_on) {
    if (appliance.is_even && appliance.is_idle != is_on) return;
    for (const Point cell : appliance.material->thermostat ? appliance.cells(world) : std::vector<Point>()) {
        Atom atom = world.grid.get(cell);
        if ((atom.state == idle_state) != is_on) continue;
        if (is_on)
            atom.heat = std::exchange(atom.extras.sample_heat, 0);
        else
            atom.extras.sample_heat = std::exchange(atom.heat, to_heat(world.air.weather.celsius));
        world.grid.set(cell, atom);
    }
    set_state(world, appliance, is_on ? 0 : idle_state);
}

void pump_through(World& world, const Part& pump, const Part& spout) {
    const Bands& bands = world.materials->bands();
    const auto is_fluid = [&](const Opening& each) {
        const MaterialId id = world.grid.material(each.cell);
        return bands.is_liquid(id) || bands.is_gas(id);
    };
    std::vector<Opening> intakes = openings_of(world, pump);
    std::erase_if(intakes, std::not_fn(is_fluid));
    const std::vector<Opening> outlets = openings_of(world, spout);
    if (intakes.empty() || outlets.empty() || is_backed_up(world, spout, outlets.size())) return;

    Dice dice = world.dice().at(outlets.front().cell, Purpose::Pump);
    for (const Opening& outlet : outlets) {
        const Opening& intake = intakes[dice.pick(static_cast<int>(intakes.size()))];
        world.grid.mark_dirty(intake.cell);
        if (is_fluid(intake) && intake.cell != outlet.cell && dice.roll(pump.material->spread) &&
            eject(world, world.grid.get(intake.cell), outlet))
            world.grid.set(intake.cell, {});
    }
}

void work_portals(World& world, std::span<const Part> parts) {
    std::map<MaterialId, std::vector<Opening>> ways_out;
    for (const Part& entrance : parts) {
        if (entrance.behavior() != Behavior::Portal || !entrance.material->leads_to.named()) continue;
        const auto [found, is_new] = ways_out.try_emplace(entrance.material->leads_to.id);
        if (is_new) found->second = exits_of(world, (*world.materials)[found->first], parts);
        if (!found->second.empty()) teleport(world, entrance, found->second);
    }
}

void pull_iron(World& world, const Part& magnet) {
    const std::vector<Point> cells = magnet.cells(world);
    if (cells.empty()) return;
    const Rect box = box_of(cells);
    const auto size = static_cast<float>(magnet.size);
    const float near = magnet_near + std::sqrt(size);
    const float reach = std::min(near * magnet_reaches, farthest_magnet);
    Body* own = world.find_body(magnet.body());

    for (Body& body : world.bodies) {
        if (&body == own || !body.footprint.overlaps(box.grown(static_cast<int>(reach)))) continue;
        // What has come to rest in the field stays so, until the magnet moves or is switched.
        if (!body.awake && (own == nullptr || !own->awake) && !world.grid.is_disturbed(box)) continue;
        const auto [force, torque] = attraction_of(world, body, box, near, reach);
        if (force == Vec2{}) continue;
        const float share = std::min(1.0F, magnet_hold * size * gravity / length(force));
        if (!body.awake) body.wake();
        body.apply_impulse(body.center_in_world(), force * share, torque * share);
        if (own == nullptr) continue;
        if (!own->awake) own->wake();
        own->apply_impulse(body.center_in_world(), force * -share, -torque * share);
    }
}

void let_go_of_iron(World& world, const Part& magnet) {
    const std::vector<Point> cells = magnet.cells(world);
    for (Body& body : world.bodies)
        if (!cells.empty() && body.footprint.overlaps(box_of(cells).grown(static_cast<int>(farthest_magnet))))
            body.wake();
}

}  // namespace scree::signals
