// The members of a script's `atom`. docs/scripts.md describes each.

#include "sim/scripts/atom_class.hpp"

#include <fmt/format.h>

#include "sim/scripts/script_view.hpp"

namespace scree {
namespace atom_members {
namespace {

ScriptView& view_of(const Call& call) {
    return call.object<ScriptView>();
}

Atom own_atom(const Call& call) {
    return view_of(call).get(view_of(call).position());
}

Point within_reach(const Call& call, Point offset) {
    const Point cell = view_of(call).position() + offset;
    if (!view_of(call).reaches(cell))
        call.refuse(fmt::format("reaches only {} cells from where the atom began its update.", View::reach));
    return cell;
}

/// Returns the cell at the offset that the first two arguments give.
Point target(const Call& call) {
    const int dx = call.coordinate(1);
    return within_reach(call, {dx, call.coordinate(2)});
}

void get(Call& call) {
    call.give(name_for_scripts(view_of(call).materials, view_of(call).id(target(call))));
}

void is(Call& call) {
    const MaterialId id = view_of(call).id(target(call));
    call.give(view_of(call).names[call.text(3)].members.contains(id));
}

void set(Call& call) {
    const Point cell = target(call);
    const std::optional<MaterialId> id = view_of(call).names[call.text(3)].id;
    if (!id)
        call.refuse(
            fmt::format("cannot make '{}'. It needs a material, whose whole name is in quotes in the script.",
                        call.text(3)));
    const auto state = static_cast<std::uint16_t>(call.has(4) ? call.integer(4, 0, UINT16_MAX) : 0);
    Call::spend(10);
    call.give(view_of(call).set(cell, *id, state));
}

void swap(Call& call) {
    const Point cell = target(call);
    Call::spend(10);
    call.give(view_of(call).swap(cell));
}

void count(Call& call) {
    const MaterialSet& members = view_of(call).names[call.text(1)].members;
    int found = 0;
    for (const Point offset : eight_neighbors)
        found += members.contains(view_of(call).id(within_reach(call, offset))) ? 1 : 0;
    Call::spend(4);
    call.give(found);
}

void explode(Call& call) {
    const auto strength = static_cast<int>(call.integer(1, 1, 2000));
    Call::spend(std::int64_t{40} * strength + 1000);
    view_of(call).outbox.blasts.push_back({view_of(call).position(), strength});
}

void write_temperature(Call& call) {
    Atom atom = own_atom(call);
    atom.heat = view_of(call).materials.noticeable(atom.material, to_heat(call.number(1, -HUGE_VAL, HUGE_VAL)));
    view_of(call).change(atom);
}

void write_state(Call& call) {
    view_of(call).set_state(static_cast<int>(call.integer(1, 0, UINT16_MAX)));
}

void paint(Call& call) {
    Atom atom = own_atom(call);
    const auto channel = [&](int argument) {
        return static_cast<std::uint8_t>(std::clamp(call.coordinate(argument), 0, 255));
    };
    if (call.has(1))
        atom.paint(Color{channel(1), channel(2), channel(3)});
    else if (!view_of(call).materials[atom.material].keeps_color)
        atom.paint(std::nullopt);
    view_of(call).change(atom);
}

constexpr auto all = std::to_array<ScriptMember>({
    {.name = "material",
     .read =
         [](Call& call) {
             call.give(view_of(call).materials[view_of(call).id(view_of(call).position())].name);
         }},
    {.name = "x", .read = [](Call& call) { call.give(view_of(call).position().x); }},
    {.name = "y", .read = [](Call& call) { call.give(view_of(call).position().y); }},
    {.name = "tick", .read = [](Call& call) { call.give(view_of(call).world.clock.tick); }},
    {.name = "live", .read = [](Call& call) { call.give(own_atom(call).mode() == Mode::Live); }},
    {.name = "temperature",
     .read = [](Call& call) { call.give(to_celsius(own_atom(call).heat)); },
     .write = write_temperature},
    {.name = "state",
     .read = [](Call& call) { call.give(view_of(call).state(view_of(call).position())); },
     .write = write_state},
    {"get", get},
    {"is", is},
    {"count", count},
    {"state_at", [](Call& call) { call.give(view_of(call).state(target(call))); }},
    {"temperature_at", [](Call& call) { call.give(to_celsius(view_of(call).get(target(call)).heat)); }},
    {"set", set},
    {"swap", swap},
    {"paint", paint},
    {"explode", explode},
    {"random", Call::random},
    {"sleep", [](Call& call) { view_of(call).sleeps = true; }},
});

}  // namespace
}  // namespace atom_members

const ScriptClass& atom_class() {
    static constexpr ScriptClass atom{"atom", "atom.state", atom_members::all};
    return atom;
}

}  // namespace scree
