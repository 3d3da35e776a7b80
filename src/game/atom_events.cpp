#include "game/atom_events.hpp"

#include <fmt/format.h>

#include "game/marks.hpp"

namespace scree {

namespace {

using Kind = Whereabouts::Kind;
using Words = std::pair<std::string, std::string>;

int body_at(const World& world, Point cell) {
    const auto found = std::ranges::find_if(world.bodies, [&](const Body& body) { return body.covers(cell); });
    return found == world.bodies.end() ? 0 : found->id;
}

std::string name_at(const World& world, Point cell) {
    if (!world.grid.bounds().contains(cell)) return "the world's edge";
    const std::string& name = (*world.materials)[world.grid.material(cell)].name;
    return world.grid.is_owned(cell) ? fmt::format("body {} ({})", body_at(world, cell), name) : name;
}

/// Names what acts on atoms in a phase, for use as the cause of an event.
std::string cause_of(const World& world, Phase phase, Point cell) {
    switch (phase) {
        case Phase::Conduct: return "heat";
        case Phase::Slump: return "a slope that gave way";
        case Phase::Level: return "a pool that found its level";
        case Phase::Flow: return "the current";
        case Phase::Pressure: return "sealed air";
        case Phase::Air: return "the wind";
        case Phase::Signals: return "a circuit";
        case Phase::Scripts: return "a script";
        case Phase::Blasts: return "a blast";
        case Phase::Particles: return "an atom that landed";
        case Phase::Commands: return "a tool or the scene";
        case Phase::ReadBack: return "a solid that came apart";
        case Phase::Rasterize:
            return body_at(world, cell) != 0 ? fmt::format("body {}", body_at(world, cell)) : "a body";
        default: return "its neighbors";
    }
}

Words change_of_material(const World& world, Phase phase, const Observation& before, const Atom& after) {
    const Material& was = (*world.materials)[before.atom.material];
    const Material& now = (*world.materials)[after.material];
    const std::string what = fmt::format("{} became {}", was.name, now.name);
    if (phase == Phase::Blasts || phase == Phase::Pressure) return {"shattered", what};
    if (phase == Phase::Scripts) return {"changed", what + ", by a script"};
    if (before.atom.mode() == Mode::Burning) return {"burnt", what};
    if (phase != Phase::Conduct) return {was.lifetime > 0 ? "faded" : "reacted", what};
    const std::string why = fmt::format("{} at {:.0f} °C", what, to_celsius(after.heat));
    if (was.when_hot && after.heat >= was.when_hot->at) return {now.is_gas() ? "boiled" : "melted", why};
    return {was.behavior == Behavior::Gas ? "condensed" : "froze", why};
}

std::optional<Words> change_of_mode(const World& world, Phase phase, const Observation& before, Mode after) {
    if (after == Mode::Burning) return Words{"ignited", "by " + cause_of(world, phase, before.cell)};
    if (after == Mode::Live) return Words{"sparked", "it became live"};
    if (before.atom.mode() == Mode::Burning) return Words{"doused", "it got wet, or ran out of air"};
    return std::nullopt;
}

Words move_in_grid(const World& world, Phase phase, const Observation& before, const Observation& after) {
    const Material& material = (*world.materials)[after.atom.material];
    const Point step = after.cell - before.cell;
    if (after.body != 0) return {"rode", fmt::format("as part of body {}", after.body)};
    if (phase == Phase::Fall && step.y > 0) {
        if (after.atom.fall == fall::sinking) return {"sank", "through something lighter"};
        return {"fell", fmt::format("{} down, with nothing under it", step.y)};
    }
    if (phase == Phase::Fall) return {"rose", "through something heavier"};
    if (phase == Phase::Level || phase == Phase::Flow)
        return {"flowed", "with " + cause_of(world, phase, before.cell)};
    if (phase != Phase::Checkerboard) return {"pushed", "by " + cause_of(world, phase, before.cell)};
    if (material.behavior == Behavior::Powder) return {"slid", "off " + name_at(world, before.cell + below)};
    if (material.behavior == Behavior::Liquid) return {"flowed", "over " + name_at(world, before.cell + below)};
    if (material.is_gas() && world.air.wind_at(before.cell) != Vec2{}) return {"drifted", "with the air"};
    return material.is_creature() ? Words{"moved", "of its own accord"} : Words{"drifted", "by chance"};
}

std::optional<Words> change_of_place(const World& world, Phase phase, const Observation& before,
                                     const Observation& after) {
    const bool flew = before.where.kind == Kind::Flight;
    const bool flies = after.where.kind == Kind::Flight;
    if (flies && !flew) return Words{"flung", "by " + cause_of(world, phase, before.cell)};
    if (flew && !flies) return Words{"landed", "on " + name_at(world, after.cell + below)};
    if (flies && dot(before.velocity, after.velocity) < 0 && after.velocity.y < before.velocity.y)
        return Words{"bounced", "off " + name_at(world, after.cell + below)};
    if (after.cell == before.cell) return std::nullopt;
    if (flies)
        return Words{"flew",
                     fmt::format("at {:.0f} cells a second", length(after.velocity) * ticks_per_second)};
    return move_in_grid(world, phase, before, after);
}

}  // namespace

Observation observe(const World& world, const Whereabouts& where) {
    Observation seen{where, atom_of(world, where), where.cell};
    if (where.kind == Kind::Flight) {
        seen.cell = seen.where.cell = cell_at(world.particles[where.holder].position);
        seen.velocity = world.particles[where.holder].velocity;
    } else if (where.kind == Kind::Hidden) {
        seen.body = where.holder;
        seen.cell = world.find_body(where.holder)->cells[where.cell];
    } else if (world.grid.is_owned(where.cell)) {
        seen.body = body_at(world, where.cell);
    }
    return seen;
}

std::vector<AtomEvent> events_between(const World& world, Phase phase, const Observation& before,
                                      const std::optional<Observation>& after) {
    std::vector<AtomEvent> events;
    const Observation& latest = after ? *after : before;
    const auto add = [&](const std::optional<Words>& words) {
        if (words)
            events.push_back(
                {0, latest.cell, (*world.materials)[latest.atom.material].name, words->first, words->second});
    };
    if (!after) {
        const bool at_edge =
            world.grid.edges() == Edges::Open && !world.grid.bounds().grown(-12).contains(before.cell);
        add(Words{"gone", at_edge && phase != Phase::Commands
                              ? "over the edge"
                              : "through " + cause_of(world, phase, before.cell)});
        return events;
    }
    if (after->atom.material != before.atom.material)
        add(change_of_material(world, phase, before, after->atom));
    else if (after->atom.mode() != before.atom.mode())
        add(change_of_mode(world, phase, before, after->atom.mode()));
    add(change_of_place(world, phase, before, *after));
    return events;
}

AtomEvent resting_event(const World& world, const Observation& atom) {
    const Material& material = (*world.materials)[atom.atom.material];
    const bool rises = atom.atom.material < world.materials->bands().first_heavy_gas;
    const Point way = atom.cell + (rises ? above : below);
    const bool blocked =
        material.is_movable() && atom.where.kind == Kind::Grid && world.grid.material(way) != empty_id;
    if (!blocked) return {0, atom.cell, material.name, "stayed", "nothing moved it"};
    return {0, atom.cell, material.name, "blocked",
            fmt::format("by {} {}", name_at(world, way), rises ? "above" : "below")};
}

}  // namespace scree
