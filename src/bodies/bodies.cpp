#include "scree/bodies/bodies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "bodies/breaking/collapse.hpp"
#include "bodies/breaking/rubble.hpp"
#include "bodies/breaking/shatter.hpp"
#include "bodies/breaking/stress_checks.hpp"
#include "bodies/editing/making.hpp"
#include "bodies/grid/exchange.hpp"
#include "bodies/grid/loads.hpp"
#include "bodies/grid/rasterizing.hpp"
#include "bodies/grid/thrust.hpp"
#include "bodies/joints/drives.hpp"
#include "bodies/joints/joining.hpp"
#include "bodies/physics/colliders.hpp"
#include "bodies/physics/physics.hpp"
#include "bodies/physics/point_loads.hpp"
#include "bodies/physics/walking.hpp"
#include "bodies/tuning.hpp"
#include "scree/world/body_finder.hpp"
#include "scree/world/each_body.hpp"

namespace scree {
namespace {

using namespace tuning::budget;
using namespace tuning::sleep;

/// Whether a damaged body's shape may be rebuilt in this tick. A large body is rebuilt less often.
bool is_due_for_reshape(const BodyAccess& world, const Body& body) {
    const Point size = body.slots.size();
    const int period = 1 + std::min(size.x * size.y / cells_per_reshape, most_reshapes_skipped);
    return world.clock.tick / ticks_between_reshapes % period == 0;
}

/// Whether a body is awake, or something is changing near it.
bool needs_attention(const BodyAccess& world, const Body& body) {
    const Rect nearby = body.footprint.grown(Body::sensing_distance);
    return body.awake || world.grid.is_disturbed(nearby) || world.air.stirs(nearby);
}

/// Whether any atom of a body has been destroyed, other than a charge or a propellant, which is there to be
/// used up.
bool has_lost_structure(const Matter& matter, const Body& body) {
    bool has_lost = false;
    body.slots.bounds().for_each([&](Point local) {
        const MaterialId id = body.atoms[local].material;
        if (body.slots[local] == Slot::InGrid && matter.grid.material(body.cells[local]) != id &&
            (*matter.materials)[id].needs_air())
            has_lost = true;
    });
    return has_lost;
}

void remake_damaged(BodyAccess& world) {
    std::vector<int> ids;
    for (const Body& body : world.rigid.bodies)
        if (body.damaged && is_due_for_reshape(world, body)) ids.push_back(body.id);
    for (const int id : ids) {
        lift(world.matter, *world.rigid.find_body(id));
        remake_body(world, id);
    }
}

void apply_impulses(BodyState& rigid) {
    if (rigid.impulses.empty()) return;
    const BodyFinder finder(rigid.bodies);
    for (const Impulse& impulse : rigid.impulses) {
        for (const std::size_t index : finder.candidates(impulse.cell)) {
            Body& body = rigid.bodies[index];
            if (!body.covers(impulse.cell)) continue;
            const Vec2 point = center_of(impulse.cell);
            const Vec2 given = impulse.mass > 0 ? body.impulse_of_atom(point, impulse.mass,
                                                                       impulse.momentum * (1 / impulse.mass))
                                                : impulse.momentum;
            if (!body.awake && length(given) < least_waking_speed * body.mass) continue;
            if (!body.awake) body.wake();
            body.apply_impulse(point, given);
        }
    }
    rigid.impulses.clear();
}

}  // namespace

Bodies::Bodies(World& world, Workers& workers)
    : world_{{world, world},  world.air,         world.liquid,    world.open_doors, world,
             world.hand_over, world.point_loads, world.particles, world.events,     world.people},
      workers_(workers),
      ground_(std::make_unique<Ground>(world_)) {
    list_point_loads();
}

Bodies::~Bodies() = default;

void Bodies::read_back() {
    // Impulses come before losses, because otherwise a blast would find no body at the cells that it destroyed.
    apply_impulses(world_.rigid);
    std::vector<std::uint8_t> changed(world_.rigid.bodies.size());
    for_each_body(world_.rigid.bodies, workers_, [&](std::size_t index) {
        const Body& body = world_.rigid.bodies[index];
        // A fast body is lifted in every tick, and lifting detects its losses too, so it is checked less often
        // here.
        if (body.top_speed() > 1 && world_.clock.tick % ticks_between_reshapes != 0) return;
        changed[index] = world_.grid.is_disturbed(body.footprint) && has_changed(world_.matter, body) ? 1 : 0;
    });
    for (std::size_t index = 0; index < changed.size(); ++index) {
        if (changed[index] == 0) continue;
        Body& body = world_.rigid.bodies[index];
        body.stress.is_harmed = body.stress.is_harmed || has_lost_structure(world_.matter, body);
        note_losses(world_.matter, body);
    }
    ground_->refresh();
    const int last_old_id = world_.rigid.last_id;
    shatter(world_);
    if (world_.clock.tick % ticks_between_reshapes == 0) {
        remake_damaged(world_);
        if (!world_.rigid.cuts.empty()) free_cut_terrain(world_);
    }
    if (world_.rigid.last_id > last_old_id) {
        ground_->refresh();
        rasterize_new_bodies(world_, *ground_, last_old_id, workers_);
    }
    // Whatever has left through an open edge is gone.
    std::erase_if(world_.rigid.bodies, [&](const Body& body) {
        return world_.grid.edges() == Edges::Open && body.footprint.clipped_to(world_.grid.bounds()).empty();
    });
    drop_broken_anchors(world_);
}

void Bodies::lay_ground() {
    ground_->refresh();
    drive_joints(world_);
    const auto is_attended = [&](const Body& body) {
        return needs_attention(world_, body) ||
               (body.is_player && world_.person_of(body).steering.direction != here);
    };
    // A world with no bodies drops Box2D, so that it keeps no state that a save would lack.
    if (world_.rigid.bodies.empty()) return drop_physics();
    const bool rebuilds = !physics_;
    if (rebuilds && std::ranges::none_of(world_.rigid.bodies, is_attended)) return;
    if (rebuilds) physics_ = std::make_unique<Physics>(world_);

    std::vector<Point> chunks;
    // A new body may have been cut from the terrain, and must not meet the outline that it had there.
    std::vector<Point> near_new_bodies;
    for (const Body& body : world_.rigid.bodies) {
        if (!rebuilds && !is_attended(body)) continue;
        chunks_in_reach(world_.matter, body).for_each([&, is_new = !physics_->has(body)](Point chunk) {
            chunks.push_back(chunk);
            if (is_new) near_new_bodies.push_back(chunk);
        });
    }
    sort_and_drop_repeats(near_new_bodies, by_column);
    physics_->terrain().update(std::move(chunks), near_new_bodies, world_.clock.tick, *ground_, workers_);
    if (rebuilds) physics_->resume();
}

void Bodies::ask_for_loads() {
    HandOver& hand_over = world_.hand_over;
    hand_over.trapped.clear();
    hand_over.couplings.resize(world_.rigid.bodies.size());
    for_each_body(world_.rigid.bodies, workers_, [&](std::size_t index) {
        const Body& body = world_.rigid.bodies[index];
        hand_over.couplings[index] = {needs_attention(world_, body),
                                      body.awake ? bore_of(world_.matter, body) : here};
    });
}

void Bodies::drop_physics() {
    // A body that sleeps on an outdated collider would otherwise never learn that its ground has gone.
    for (const Point chunk : physics_ ? physics_->terrain().waiting() : std::span<const Point>())
        for (Body& body : world_.rigid.bodies)
            if (!body.awake && body.footprint.grown(Body::sensing_distance).overlaps(area_of_chunk(chunk)))
                body.wake();
    world_.rigid.contacts = world_.rigid.bodies.empty() ? std::vector<Contact>() : contacts();
    physics_.reset();
}

std::vector<Contact> Bodies::contacts() const {
    return physics_ ? physics_->contacts() : world_.rigid.contacts;
}

void Bodies::step() {
    if (!physics_) return;
    physics_->synchronize();
    const std::vector<FluidCoupling>& couplings = world_.hand_over.couplings;
    assert(couplings.size() == world_.rigid.bodies.size());
    for_each_body(world_.rigid.bodies, workers_, [&](std::size_t index) {
        if (!couplings[index].is_measured) return;
        Body& body = world_.rigid.bodies[index];
        const BodySurface& surface = physics_->surfaces().of(index, body, *world_.materials);
        apply_loads(world_, body, surface, couplings[index]);
        apply_thrust(world_.matter, body, surface);
    });
    for (std::size_t index = 0; index < couplings.size(); ++index)
        if (Body& body = world_.rigid.bodies[index]; world_.is_living_player(body))
            steer_player(world_, body, *ground_, physics_->is_supported(body), couplings[index].displaced);
    if (!world_.rigid.bodies.empty()) physics_->step(*ground_);
}

void Bodies::lift_moved() {
    exchange_ = std::make_unique<Exchange>(world_, moved_bodies(world_.grid, world_.rigid), workers_);
}

void Bodies::put_down() {
    std::exchange(exchange_, nullptr)
        ->finish(*ground_, physics_ ? physics_->blades() : std::span<const Blade>());
}

void Bodies::list_point_loads() {
    world_.point_loads.clear();
    add_loads_of_contacts(physics_ ? physics_->loaded_contacts() : world_.rigid.contacts, world_.point_loads);
    add_loads_of_joints(world_.rigid, world_.point_loads);
}

void Bodies::check_stresses(std::span<Chunk* const> awake) {
    queue_stress_checks(world_, awake);
    if (physics_ || world_.rigid.bodies.empty() || has_stress_checks(world_.rigid)) list_point_loads();
    const int last_old_id = world_.rigid.last_id;
    if (run_stress_checks(world_)) {
        ground_->refresh();
        rasterize_new_bodies(world_, *ground_, last_old_id, workers_);
        drop_broken_anchors(world_);
    }
    settle_rubble(world_, awake);
}

void Bodies::note_drawing(Rect area) {
    for (Body& body : world_.rigid.bodies)
        if (body.footprint.overlaps(area)) note_changes(body);
}

void Bodies::dismiss_player(PersonId person) {
    if (Body* body = world_.rigid.player(person)) {
        body->is_player = false;
        body->damaged = true;
    }
    world_.people[person].vitals.reset();
}

std::string Bodies::add(std::span<const PlacedAtom> atoms, const BodyOptions& options) {
    ground_->refresh();
    std::vector<Point> cells;
    cells.reserve(atoms.size());
    for (const PlacedAtom& each : atoms) cells.push_back(each.cell);
    if (options.overlaps && !cells.empty()) {
        std::ranges::sort(cells, {}, by_column);
        const Rect box = box_around(cells);
        for (Body& body : world_.rigid.bodies)
            if (body.footprint.overlaps(box)) hide_atoms(world_.matter, body, cells);
    }
    bool over_body = false;
    for (const PlacedAtom& each : atoms) {
        over_body = over_body || world_.grid.is_owned(each.cell);
        world_.grid.set(each.cell, {});
    }
    if (over_body)
        for (Body& body : world_.rigid.bodies) note_losses(world_.matter, body);
    if (options.is_player) dismiss_player(options.author.person);
    for (const PlacedAtom& each : atoms) world_.grid.set(each.cell, each.atom);
    const int last_old_id = world_.rigid.last_id;
    std::string complaint = make_bodies(world_, cells, options);
    rasterize_new_bodies(world_, *ground_, last_old_id, workers_);
    if (complaint.empty() && world_.rigid.last_id == last_old_id)
        return fmt::format("a body needs {} solid atoms that touch by their sides, so this made none.",
                           Body::fewest_atoms);
    return complaint;
}

void Bodies::grab(PersonId person, Point cell) {
    std::optional<Grip>& grip = world_.people[person].grip;
    grip.reset();
    for (int radius = 0; radius <= hand_reach && !grip; ++radius) {
        Rect::sized(cell, {1, 1}).grown(radius).for_each([&](Point near) {
            const Anchor anchor = anchor_at(world_.matter, world_.rigid, near);
            if (anchor.on_body() && !grip && !world_.rigid.find_body(anchor.body)->is_frozen)
                grip = {++world_.rigid.last_id, anchor, center_of(cell)};
        });
    }
}

void Bodies::clear() {
    for (Body& body : world_.rigid.bodies) lift(world_.matter, body);
    world_.rigid.bodies.clear();
    world_.rigid.blows.clear();
    for (Person& person : world_.people) person.vitals.reset();
    drop_physics();
    drop_broken_anchors(world_);
}

float Bodies::squeeze_on(const Body& body) const {
    return physics_ ? physics_->squeeze_on(body) : 0;
}

bool Bodies::note_changes(Body& body) {
    if (!has_changed(world_.matter, body)) return false;
    note_losses(world_.matter, body);
    return true;
}

Raster<Footing> Bodies::footing(Rect area) const {
    // This uses a separate `Ground`, so that viewing can never change the simulation.
    Ground ground(world_);
    ground.refresh();
    Raster<Footing> footing(area.size());
    area.for_each([&](Point cell) { footing[cell - area.corner()] = ground.footing(cell); });
    return footing;
}

std::vector<Segment> Bodies::colliders(Rect area) const {
    return outline_colliders(world_, area);
}

}  // namespace scree
