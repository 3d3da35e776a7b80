// The effect of each command on a world.

#include "scree/game/command.hpp"

#include "game/drawing.hpp"
#include "game/pasting.hpp"
#include "game/player/hands.hpp"
#include "game/player/vitals.hpp"
#include "game/room_undo.hpp"
#include "scree/base/flood_fill.hpp"
#include "scree/game/challenge_rules.hpp"
#include "scree/world/census.hpp"

namespace scree {
namespace {

void warm(const Warm& warm, World& world) {
    for_each_cell(warm.area, world.grid.bounds(), [&](Point cell) {
        Atom atom = world.grid.get(cell);
        if (atom.material == empty_id) return;
        atom.heat = world.materials->noticeable(atom.material, to_heat(to_celsius(atom.heat) + warm.degrees));
        world.grid.set(cell, atom);
    });
}

void tint(const Tint& tint, World& world) {
    for_each_cell(tint.shape, world.grid.bounds(), [&](Point cell) {
        Atom atom = world.grid.get(cell);
        // A material with `keeps_color` cannot be washed, because it would be black without its tint.
        if (atom.material == empty_id || (!tint.color && (*world.materials)[atom.material].keeps_color)) return;
        const Atom before = atom;
        atom.paint(tint.color);
        if (atom != before) world.grid.set(cell, atom);
    });
}

void push(const Push& push, World& world, Random random) {
    const Bands& bands = world.materials->bands();
    const Vec2 velocity = push.velocity;
    for_each_cell(push.area, world.grid.bounds(), [&](Point cell) {
        const MaterialId id = world.grid.material(cell);
        // Only a third of the atoms are launched at a time, because otherwise they would fly as a block.
        if (id == empty_id || bands.is_fixed(id) || !has_space(world.particles) || !random.one_in(3)) return;
        const Vec2 scatter{random.between(-0.2F, 0.2F), -random.between(0, 0.4F)};
        launch(world.particles, {world.grid.get(cell), center_of(cell), velocity + scatter * length(velocity)});
        world.grid.set(cell, {});
    });
    for (Body& body : world.bodies) {
        const Point nearest = body.footprint.clamp(push.area.center);
        if (length(to_vec(nearest - push.area.center)) > static_cast<float>(push.area.radius) || body.is_frozen)
            continue;
        // Each push removes this share of the difference between the body's velocity and its own.
        constexpr float share_of_slip = 0.2F;
        body.wake();
        body.motion.velocity = body.motion.velocity + (velocity - body.motion.velocity) * share_of_slip;
    }
}

void flip_switch(const Toggle& toggle, World& world) {
    constexpr int ticks_pressed = 20;
    if (!world.grid.bounds().contains(toggle.cell)) return;
    Atom clicked = world.grid.get(toggle.cell);
    const Behavior behavior = (*world.materials)[clicked.material].behavior;
    if (behavior == Behavior::Button) {
        // Only the clicked atom is set here. The rest of the button follows it.
        clicked.enter(Mode::Live, ticks_pressed);
        world.grid.set(toggle.cell, clicked);
    }
    if (behavior != Behavior::Switch) return;
    const std::uint8_t on = clicked.extras.switched_on == 0 ? 1 : 0;
    const auto flip = [&](Point cell) {
        Atom atom = world.grid.get(cell);
        if (atom.material != clicked.material || atom.extras.switched_on == on) return false;
        atom.extras.switched_on = on;
        world.grid.set(cell, atom);
        return true;
    };
    flip(toggle.cell);
    flood_fill(toggle.cell, eight_neighbors, flip);
}

void clear_world(World& world, Bodies& bodies) {
    bodies.clear();
    for (const auto& chunk : world.grid.chunks()) {
        chunk->area().clipped_to(world.grid.bounds()).for_each([&](Point cell) {
            if (world.grid.material(cell) != empty_id) world.grid.set(cell, {});
        });
    }
    world.particles.clear();
    world.liquid = {};
    world.blasts.clear();
    world.cuts.clear();
    world.footings.clear();
    world.structures = {.mode = world.structures.mode};
    for (const PlacedAtom& door : world.open_doors) world.grid.mark_dirty(door.cell);
    world.open_doors.clear();
    world.challenge.signs.clear();
    world.challenge.script = {};
    for (Person& person : world.people) person.actions.clear();
    world.air = {.weather = world.air.weather};
}

void forget(PersonId person, World& world, Bodies& bodies) {
    bodies.dismiss_player(person);
    world.people[person] = {.last_action = world.people[person].last_action};
}

void forget_all_but(PersonId kept, World& world, Bodies& bodies) {
    for (PersonId other = 0; other < static_cast<PersonId>(world.people.size()); ++other)
        if (other != kept) forget(other, world, bodies);
    for (Body& body : world.bodies) body.author = {};
    world.people = {world.people[kept]};
    world.people.front().actions.clear();
}

struct Performer {
    World& world;
    Bodies& bodies;
    Random random;
    Author author;
    bool is_bound;
    std::string& complaint;

    void operator()(const Draw& draw) const {
        complaint = paint(draw, author, world, bodies, random, is_bound);
        dismiss_erased_players(world, bodies);
    }
    void operator()(const Fill& fill) const { flood(fill, world, random); }
    void operator()(const Paste& each) const { complaint = paste(each, author, world, bodies); }
    void operator()(const Cut& each) const { cut(each, world, bodies); }
    void operator()(const Convert& each) const { convert(each, world, bodies, random); }
    void operator()(const SetSigns& each) const { world.challenge.signs = each.signs; }
    void operator()(const Warm& each) const { warm(each, world); }
    /// Nothing is left to do, because the sandbox has already renumbered the world for the new materials.
    void operator()(const Redefine& /*each*/) const {}
    void operator()(const Tint& each) const { tint(each, world); }
    void operator()(const Push& each) const { push(each, world, random); }
    void operator()(const Reschedule& each) const { world.schedule = each.schedule; }
    void operator()(const SetStructures& each) const {
        if (each.mode == world.structures.mode) return;
        world.structures = {.mode = each.mode};
        for (Body& body : world.bodies) {
            body.stress = {};
            body.wake();
        }
        world.grid.mark_all_dirty();
    }
    void operator()(const Gust& gust) const {
        if (world.grid.bounds().contains(gust.cell))
            (gust.gas != 0 ? world.air.gas_sources : world.air.gusts).push_back(gust);
    }
    void operator()(const Weather& weather) const {
        world.air.weather = weather;
        world.grid.mark_all_dirty();
        for (Body& body : world.bodies) body.wake();
    }
    void operator()(const Blast& blast) const {
        if (world.grid.bounds().contains(blast.center)) world.blasts.push_back(blast);
    }
    void operator()(const Toggle& toggle) const { flip_switch(toggle, world); }
    void operator()(const Clear& /*clear*/) const { clear_world(world, bodies); }
    void operator()(Join join) const {
        join.first = nearby(join.first);
        join.second = nearby(join.second);
        if (join.wire) join.wire = nearby(*join.wire);
        complaint = bodies.join(join);
    }
    void operator()(const Adjust& adjust) const { bodies.adjust(adjust.joint, adjust.settings); }
    void operator()(const Rewire& rewire) const {
        bodies.rewire(rewire.joint, rewire.wire ? std::optional(nearby(*rewire.wire)) : std::nullopt);
    }
    void operator()(const Remount& remount) const { bodies.remount(remount.joint, nearby(remount.cell)); }
    void operator()(const Unjoin& unjoin) const { bodies.unjoin(unjoin.joint); }
    void operator()(const Arrange& arrange) const {
        bodies.arrange(arrange.body, arrange.center, arrange.angle);
    }
    void operator()(const Freeze& freeze) const { bodies.freeze(freeze.body, freeze.is_frozen); }
    void operator()(const Remove& remove) const { bodies.remove(remove.body); }
    void operator()(const Carry& /*carry*/) const { carry_or_throw(world, author.person); }
    void operator()(const Spray& each) const {
        spray(world, author.person, world.materials->id_of(each.material), random);
    }
    void operator()(const Challenge& challenge) const { set_challenge(world, challenge); }
    void operator()(const Grab& grab) const { bodies.grab(author.person, nearby(grab.cell)); }
    void operator()(const LetGo& /*let_go*/) const { person().grip.reset(); }
    void operator()(const Steering& steering) const {
        const auto signs = [](Point way) { return Point{sign(way.x), sign(way.y)}; };
        person().steering = {signs(steering.direction), signs(steering.shifted)};
    }
    void operator()(const Pull& pull) const {
        if (person().grip) person().grip->target = center_of(nearby(pull.cell));
    }
    void operator()(const Undo& /*undo*/) const {
        complaint = undo_action(world, bodies, author.person, random);
    }
    void operator()(const Leave& /*leave*/) const { forget(author.person, world, bodies); }
    void operator()(const PlayAlone& /*play_alone*/) const { forget_all_but(author.person, world, bodies); }

    Person& person() const { return world.people[author.person]; }

    /// Clamps a cell to the surroundings of the world, because Box2D loses precision far from it.
    Point nearby(Point cell) const { return world.grid.bounds().grown(1024).clamp(cell); }
};

}  // namespace

std::vector<std::string> materials_named(const Command& command) {
    if (const auto* fill = std::get_if<Fill>(&command)) return {fill->material};
    if (const auto* spray = std::get_if<Spray>(&command)) return {spray->material};
    if (const auto* convert = std::get_if<Convert>(&command); convert != nullptr && convert->material)
        return {*convert->material};
    if (const auto* paste = std::get_if<Paste>(&command)) return materials_in(*paste->clip);
    std::vector<std::string> names;
    if (const auto* draw = std::get_if<Draw>(&command))
        for (const Patch& patch : draw->patches)
            if (names.empty() || names.back() != patch.material) names.push_back(patch.material);
    return names;
}

Rect reach_of(const Command& command, Rect bounds) {
    if (const auto* warm = std::get_if<Warm>(&command)) return box_of(warm->area, bounds);
    if (const auto* tint = std::get_if<Tint>(&command)) return box_of(tint->shape, bounds);
    if (std::holds_alternative<Steering>(command) || std::holds_alternative<Adjust>(command) ||
        std::holds_alternative<SetSigns>(command))
        return {};
    const auto* draw = std::get_if<Draw>(&command);
    if (draw == nullptr || draw->body || draw->patches.empty()) return bounds;
    Rect reach = box_of(draw->patches.front().shape, bounds);
    for (const Patch& patch : draw->patches) reach = reach.joined(box_of(patch.shape, bounds));
    // The reach includes one more cell, because a cloner samples what is drawn beside it.
    return reach.grown(1).clipped_to(bounds);
}

Rect area_of(const Command& command, Rect bounds) {
    if (const auto* paste = std::get_if<Paste>(&command))
        return Rect::sized(paste->corner, paste->clip->atoms.size()).clipped_to(bounds);
    if (const auto* cut = std::get_if<Cut>(&command)) return cut->area.clipped_to(bounds);
    if (const auto* convert = std::get_if<Convert>(&command)) return convert->area.clipped_to(bounds);
    if (const auto* push = std::get_if<Push>(&command)) return box_of(push->area, bounds);
    const bool covers_reach = std::holds_alternative<Fill>(command) || std::holds_alternative<Warm>(command) ||
                              std::holds_alternative<Tint>(command);
    return covers_reach ? reach_of(command, bounds) : Rect{};
}

std::int64_t work_of(const Command& command, const World& world) {
    // Anything that has to do with a body may have Box2D's world built anew.
    constexpr std::int64_t work_of_body = 10'000;
    constexpr std::int64_t work_of_renumbering = 200'000;
    const Rect bounds = world.grid.bounds();
    const auto work_of_shape = [&](const Shape& shape) {
        const Rect box = box_of(shape, bounds);
        const auto* polygon = std::get_if<Polygon>(&shape);
        return 50 + box.area() +
               (polygon != nullptr && !box.empty() ? std::ssize(polygon->corners) * (box.width() + box.height())
                                                   : 0);
    };
    std::int64_t work = 100 + area_of(command, bounds).area();
    if (const auto* draw = std::get_if<Draw>(&command)) {
        std::int64_t of_patches = 0;
        for (const Patch& patch : draw->patches) of_patches += work_of_shape(patch.shape);
        work = draw->body ? work_of_body + 10 * of_patches : of_patches;
    }
    if (const auto* tint = std::get_if<Tint>(&command)) work = work_of_shape(tint->shape);
    if (const auto* blast = std::get_if<Blast>(&command)) work += std::int64_t{20} * blast->strength;
    if (const auto* paste = std::get_if<Paste>(&command))
        for (const Body& body : paste->clip->bodies)
            work += work_of_body / 10 + 10 * body.slots.bounds().area();
    const bool edits_bodies = std::visit(
        []<class Kind>(const Kind&) {
            return is_any_of<Kind, Join, Remount, Unjoin, Arrange, Freeze, Remove, Undo>;
        },
        command);
    const bool renumbers = std::ranges::any_of(
        materials_named(command), [&](const std::string& name) { return !world.materials->find(name); });
    return work + (edits_bodies ? work_of_body : 0) + (renumbers ? work_of_renumbering + bounds.area() : 0);
}

std::string apply(const Command& command, Source source, Author author, World& world, Bodies& bodies,
                  Random random) {
    const bool is_bound = source == Source::Person && world.challenge.binds_player();
    if (is_bound && !refusal(command, world).empty()) return "";
    const Expense expense(command, world);
    std::string complaint;
    std::visit(Performer{world, bodies, random, author, is_bound, complaint}, command);
    if (std::holds_alternative<Draw>(command) || std::holds_alternative<Fill>(command))
        bodies.note_drawing(reach_of(command, world.grid.bounds()));
    if (is_bound) expense.pay(world);
    return complaint;
}

}  // namespace scree
