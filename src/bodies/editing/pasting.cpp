// Putting copied bodies into a world as they are, and cutting bodies out of one.
#include <map>

#include "bodies/editing/making.hpp"
#include "bodies/grid/exchange.hpp"
#include "bodies/grid/rasterizing.hpp"
#include "bodies/joints/joining.hpp"

namespace scree {
namespace {

/// Writes into the grid the atoms that were visible in the copy. Those that fall outside the world are cut off.
void show_atoms(Matter& matter, Body& body) {
    body.slots.bounds().for_each([&](Point local) {
        Slot& slot = body.slots[local];
        if (slot != Slot::InGrid) return;
        const Point cell = body.placement.to_world(local);
        if (!matter.grid.bounds().contains(cell)) {
            slot = Slot::Outside;
            body.damaged = true;
        } else if (matter.grid.is_owned(cell) || matter.grid.material(cell) != empty_id) {
            slot = Slot::Hidden;
        } else {
            matter.grid.set_owned(cell, body.atoms[local]);
        }
    });
    body.place(body.placement);
    body.count_atoms();
}

/// Writes a copy's visible atoms into the grid as terrain, for when the world can hold no more bodies.
void leave_as_terrain(Matter& matter, const Body& body) {
    body.slots.bounds().for_each([&](Point local) {
        const Point cell = body.placement.to_world(local);
        if (body.slots[local] == Slot::InGrid && matter.grid.bounds().contains(cell) &&
            matter.grid.material(cell) == empty_id)
            matter.grid.set(cell, body.atoms[local]);
    });
}

bool shows_in(const Body& body, Rect bounds) {
    bool shows = false;
    body.slots.bounds().for_each([&](Point local) {
        shows = shows || (has_atom(body.slots[local]) && bounds.contains(body.placement.to_world(local)));
    });
    return shows;
}

/// Maps an anchor's body from the copy's id to the world's, through `ids`. Returns whether the thing that it
/// holds is in the world.
bool renumber(Anchor& anchor, const std::map<int, int>& ids, Rect bounds) {
    if (!anchor.on_body())
        return bounds.grown(anchor.body == Anchor::fixed_point ? Body::longest_side : 0).contains(anchor.cell);
    const auto found = ids.find(anchor.body);
    if (found != ids.end()) anchor.body = found->second;
    return found != ids.end();
}

}  // namespace

void Bodies::clear_cells_for(std::span<const Body> copies) {
    for (const Body& body : copies)
        body.slots.bounds().for_each([&](Point local) {
            const Point cell = body.placement.to_world(local);
            if (body.slots[local] == Slot::InGrid && world_.grid.bounds().contains(cell))
                world_.grid.set(cell, {});
        });
    if (copies.empty()) return;
    for (Body& body : world_.rigid.bodies) note_losses(world_.matter, body);
}

std::string Bodies::insert(std::vector<Body> copies, std::vector<Joint> joints) {
    const Rect bounds = world_.grid.bounds();
    std::erase_if(copies, [&](const Body& body) { return !shows_in(body, bounds); });
    std::map<int, int> ids;
    std::vector<int> reshaped;
    for (Body& body : copies) {
        if (world_.rigid.bodies.size() == most_bodies) {
            leave_as_terrain(world_.matter, body);
            continue;
        }
        if (body.is_player) dismiss_player(body.author.person);
        body.id = ids[body.id] = ++world_.rigid.last_id;
        body.sleep = {};
        body.wake();
        show_atoms(world_.matter, body);
        if (body.damaged) reshaped.push_back(body.id);
        world_.rigid.bodies.push_back(std::move(body));
    }
    for (Joint& joint : joints) {
        if (!renumber(joint.first, ids, bounds) || !renumber(joint.second, ids, bounds)) continue;
        if (joint.wire && !renumber(*joint.wire, ids, bounds)) joint.wire.reset();
        joint.id = ++world_.rigid.last_id;
        world_.rigid.joints.push_back(joint);
    }
    if (!ids.empty()) reshape_now(reshaped);
    return ids.size() < copies.size() ? too_many_bodies() : "";
}

void Bodies::cut_away(Rect area) {
    std::vector<int> reshaped;
    for (Body& body : world_.rigid.bodies) {
        if (!body.footprint.overlaps(area.grown(Body::sensing_distance))) continue;
        const int atoms_before = body.atom_count;
        note_losses(world_.matter, body);
        body.slots.bounds().for_each([&](Point local) {
            if (waits_in_bitmap(body.slots[local]) && world_.matter.reaches_into(body.cells[local], area))
                body.slots[local] = Slot::Outside;
        });
        body.count_atoms();
        if (body.atom_count == atoms_before) continue;
        if (body.is_player && body.atom_count == 0) world_.person_of(body).vitals.reset();
        reshaped.push_back(body.id);
    }
    if (!reshaped.empty()) reshape_now(reshaped);
}

void Bodies::reshape_now(std::span<const int> ids) {
    drop_physics();
    const int last_old_id = world_.rigid.last_id;
    for (const int id : ids) {
        lift(world_.matter, *world_.rigid.find_body(id));
        remake_body(world_, id);
    }
    ground_->refresh();
    rasterize_new_bodies(world_, *ground_, last_old_id, workers_);
    drop_broken_anchors(world_);
}

}  // namespace scree
