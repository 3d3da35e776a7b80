// The members of a script's `world`. docs/scripts.md describes each.

#include "game/scripts/world_class.hpp"

#include <fmt/format.h>

#include "scree/base/flood_fill.hpp"
#include "scree/game/challenge_rules.hpp"
#include "scree/game/draw_reader.hpp"
#include "scree/game/lettering.hpp"
#include "scree/game/scene_values.hpp"

namespace scree {
namespace world_members {
namespace {

World& world_of(const Call& call) {
    return call.object<SceneCall>().world;
}

Challenge& challenge_of(const Call& call) {
    return world_of(call).challenge;
}

/// Returns the cell that the first two arguments give.
Point cell_of(const Call& call) {
    const int x = call.coordinate(1);
    return {x, call.coordinate(2)};
}

Atom atom_at(const Call& call) {
    const Grid& grid = world_of(call).grid;
    const Point cell = cell_of(call);
    if (grid.bounds().contains(cell)) return grid.get(cell);
    return {.material = grid.edges() == Edges::Closed ? boundary_id : empty_id};
}

/// Returns the part of the world within a rectangle, or all of it if the argument is left out.
Rect area_of(const Call& call, int argument) {
    const Rect bounds = world_of(call).grid.bounds();
    return call.has(argument) ? scene_values::box(call.table(argument)).clipped_to(bounds) : bounds;
}

void count(Call& call) {
    const MaterialSet members = call.object<SceneCall>().names[call.text(1)].members;
    const Rect area = area_of(call, 2);
    Call::spend(area.area() / 8 + (area.empty() ? 0 : area.height()));
    call.give(count_in(world_of(call).grid, members, area));
}

/// Counts the terrain in an area that no path through terrain, from side to side, joins to the area's rim.
void count_floating(Call& call) {
    const World& world = world_of(call);
    const Rect area = area_of(call, 1);
    Call::spend(2 * area.area());
    if (area.empty()) return call.give(0);
    Bitmap is_floating(area.size());
    area.for_each([&](Point cell) { is_floating[cell - area.corner()] = world.is_terrain(cell) ? 1 : 0; });
    const auto anchor = [&](Point cell) { return is_floating.at(cell) != 0 && (is_floating[cell] = 0, true); };
    const Rect inside = is_floating.bounds().grown(-1);
    is_floating.bounds().for_each([&](Point cell) {
        if (!inside.contains(cell) && anchor(cell)) flood_fill(cell, four_neighbors, anchor);
    });
    call.give(static_cast<int>(std::ranges::count(is_floating.values(), 1)));
}

Value entry(const char* key, auto amount) {
    using Type = decltype(amount);
    Value value{.kind = std::same_as<Type, bool> ? Value::Kind::Flag : Value::Kind::Number,
                .key = key,
                .amount = static_cast<double>(amount)};
    if constexpr (std::same_as<Type, int>) value.exact = amount;
    return value;
}

Value table_of(const Body& body, const World& world) {
    const Vec2 center = body.center_in_world();
    const Vec2 velocity = body.motion.velocity * ticks_per_second;
    const Rect box = body.footprint;
    // The bitmap's copy of an atom may be out of date, but a body is remade when any of its materials changes.
    const std::string& material = (*world.materials)[body.atoms.at(body.central_slot).material].name;
    return {.kind = Value::Kind::Table,
            .children = {entry("x", center.x),
                         entry("y", center.y),
                         entry("angle", std::remainder(body.motion.angle / radians_per_degree, 360)),
                         entry("vx", velocity.x),
                         entry("vy", velocity.y),
                         entry("spin", body.motion.spin * ticks_per_second / radians_per_degree),
                         entry("atoms", body.atom_count),
                         entry("awake", body.awake),
                         entry("player", body.is_player),
                         {.kind = Value::Kind::Text, .key = "material", .words = material},
                         {.kind = Value::Kind::List,
                          .key = "rect",
                          .children = {entry("", box.left), entry("", box.top), entry("", box.width()),
                                       entry("", box.height())}}}};
}

void bodies(Call& call) {
    const World& world = world_of(call);
    const Rect area = area_of(call, 1);
    Call::spend(std::ssize(world.bodies));
    Value list{.kind = Value::Kind::List};
    for (const Body& body : world.bodies)
        if (area.contains(cell_at(body.center_in_world()))) list.children.push_back(table_of(body, world));
    call.give(list);
}

void body_at(Call& call) {
    const World& world = world_of(call);
    const Point cell = cell_of(call);
    Call::spend(std::ssize(world.bodies));
    const auto found = std::ranges::find_if(world.bodies, [&](const Body& body) { return body.covers(cell); });
    if (found != world.bodies.end()) call.give(table_of(*found, world));
}

/// Letters are drawn while the table is read, so they are paid for first.
void spend_on_letters(const Value& table) {
    Fields fields(table);
    const Value* text = fields.find("text");
    const Value* height = fields.find("height");
    const std::int64_t side = height != nullptr ? height->whole(1, tallest_text) : 24;
    if (text != nullptr) Call::spend(std::ssize(text->text()) * (500 + side * side / 4));
    if (const Value* map = fields.find("map")) Call::spend(std::ssize(map->text()) * 10);
}

void draw(Call& call) {
    constexpr std::size_t most_ahead = 1000;
    SceneCall& scene = call.object<SceneCall>();
    const Value table = call.table(1);
    Call::spend(1000);
    spend_on_letters(table);
    TimedCommand timed = read_draw(table, *scene.world.materials->catalogue(), scene.world.grid.size());
    Call::spend(work_of(timed.command, scene.world));
    if (timed.tick > scene.world.tick) {
        if (scene.draws_ahead.size() + scene.draws.size() >= most_ahead)
            call.refuse(fmt::format("can leave at most {} draws for later ticks.", most_ahead));
        // Draws that wait may all come due in one tick, so together they must fit in the limit of one call.
        if (!std::exchange(scene.has_drawn_for_later, true))
            for (const TimedCommand& waiting : scene.draws_ahead)
                Call::spend(work_of(waiting.command, scene.world));
    }
    scene.draws.push_back(std::move(timed));
}

void sign(Call& call) {
    const Point cell = cell_of(call);
    const std::string text = call.message(3);
    if (!world_of(call).grid.bounds().contains(cell)) call.refuse("needs a cell within the world.");
    if (text.size() > Sign::longest) call.refuse(fmt::format("takes at most {} bytes.", Sign::longest));
    std::vector<Sign>& signs = challenge_of(call).signs;
    const auto found = std::ranges::find(signs, cell, &Sign::cell);
    if (found != signs.end()) return text.empty() ? void(signs.erase(found)) : void(found->text = text);
    if (text.empty()) return;
    if (signs.size() == Challenge::most_of_each)
        call.refuse(fmt::format("can show at most {} signs.", Challenge::most_of_each));
    signs.push_back({cell, text});
    std::vector<Point>& own = challenge_of(call).script.signs;
    std::erase_if(
        own, [&](Point each) { return each == cell || std::ranges::count(signs, each, &Sign::cell) == 0; });
    own.push_back(cell);
}

void lock(Call& call) {
    const Rect area = area_of(call, 1);
    std::vector<Rect>& locked = challenge_of(call).locked;
    if (area.empty() || std::ranges::count(locked, area) > 0) return;
    if (locked.size() == Challenge::most_of_each)
        call.refuse(fmt::format("can lock at most {} areas.", Challenge::most_of_each));
    locked.push_back(area);
    if (std::vector<Rect>& own = challenge_of(call).script.locked; own.size() < Challenge::most_of_each)
        own.push_back(area);
}

void spent(Call& call) {
    const std::optional<Budget>& budget = challenge_of(call).budget;
    if (!budget) call.refuse("needs a challenge with a budget.");
    Call::spend(std::ssize(budget->materials) + std::ssize(budget->tools));
    if (!call.has(1)) {
        std::int64_t cells = 0;
        for (const Allowance& each : budget->materials) cells += each.used;
        return call.give(cells);
    }
    const std::string name = normalize_name(call.text(1));
    const Allowance* found = find_allowance(budget->materials, name);
    if (found == nullptr) found = find_allowance(budget->tools, name);
    if (found == nullptr) call.refuse(fmt::format("finds no '{}' in the budget.", name));
    call.give(found->used);
}

void score(Call& call) {
    constexpr double highest = 1e12;
    const Score given{static_cast<std::int64_t>(std::ceil(call.number(1, -highest, highest))), call.message(2)};
    if (!challenge_of(call).is_won()) challenge_of(call).script.score = given;
}

void lose(Call& call) {
    const std::string cause = call.message(1);
    if (challenge_of(call).is_open_to_a_verdict())
        challenge_of(call).script.why_lost = cause.empty() ? "You have lost." : cause;
}

constexpr auto all = std::to_array<ScriptMember>({
    {.name = "tick", .read = [](Call& call) { call.give(world_of(call).tick); }},
    {.name = "time",
     .read =
         [](Call& call) { call.give(world_of(call).tick - challenge_of(call).script.started_at.value_or(0)); }},
    {.name = "width", .read = [](Call& call) { call.give(world_of(call).grid.size().x); }},
    {.name = "height", .read = [](Call& call) { call.give(world_of(call).grid.size().y); }},
    {.name = "won", .read = [](Call& call) { call.give(challenge_of(call).is_won()); }},
    {.name = "lost", .read = [](Call& call) { call.give(!challenge_of(call).script.why_lost.empty()); }},
    {.name = "store", .read = Call::read_store, .write = Call::write_store},
    {"get", [](Call& call) { call.give(name_for_scripts(*world_of(call).materials, atom_at(call).material)); }},
    {"temperature_at", [](Call& call) { call.give(to_celsius(atom_at(call).heat)); }},
    {"is_live", [](Call& call) { call.give(atom_at(call).mode() == Mode::Live); }},
    {"count", count},
    {"count_floating", count_floating},
    {"bodies", bodies},
    {"body_at", body_at},
    {"spent", spent},
    {"random", Call::random},
    {"draw", draw},
    {"sign", sign},
    {"say", [](Call& call) { challenge_of(call).script.message = call.message(1); }},
    {"lock", lock},
    {"score", score},
    {"win", [](Call& call) { declare_win(world_of(call)); }},
    {"lose", lose},
});

}  // namespace
}  // namespace world_members

const ScriptClass& world_class() {
    static constexpr ScriptClass world{"world", "world.store", world_members::all};
    return world;
}

}  // namespace scree
