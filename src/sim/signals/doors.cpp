#include "sim/signals/doors.hpp"

#include <algorithm>

namespace scree::signals {
namespace {

/// Returns the nearest free cell in a straight line out of the door that has closed over `start`, or `start` if
/// there is none.
Point way_out(const Matter& matter, Point start) {
    constexpr int farthest = chunk_size;
    const MaterialId door = matter.grid.material(start);
    std::array<bool, four_neighbors.size()> is_walled{};
    for (int distance = 1; distance <= farthest; ++distance) {
        for (std::size_t side = 0; side < four_neighbors.size(); ++side) {
            if (is_walled[side]) continue;
            const Point cell = start + four_neighbors[side] * distance;
            const MaterialId id =
                matter.grid.bounds().contains(cell) ? matter.grid.material(cell) : boundary_id;
            if (!matter.materials->bands().is_fixed(id)) return cell;
            is_walled[side] = id != door;
        }
    }
    return start;
}

/// Opens or closes a door that is part of a body. The body is marked as damaged, so that its shape is rebuilt.
/// The atoms of a closed door become hidden, and return to the grid as other hidden atoms do.
void work_on_body(Matter& matter, Body& body, const Part& door, bool opens) {
    door.for_each_site([&](Sheet& sheet, Point local) {
        if (std::exchange(sheet.sites[local].is_open, opens) == opens) return;
        const Point cell = body.cells[local];
        if (body.slots[local] == Slot::InGrid) {
            body.atoms[local] = matter.grid.get(cell);
            matter.grid.set(cell, {});
            matter.grid.disown(cell);
        }
        body.slots[local] = opens ? Slot::Open : Slot::Hidden;
        matter.grid.mark_dirty(matter.grid.bounds().clamp(cell));
    });
    body.place(body.placement);
    body.count_atoms();
    body.damaged = true;
}

}  // namespace

void Doors::open_in_terrain(const Part& door) {
    door.for_each_site([&](Sheet& sheet, Point local) {
        if (std::exchange(sheet.sites[local].is_open, true)) return;
        const Point cell = sheet.origin + local;
        opened_.push_back({cell, world_.grid.get(cell)});
        world_.grid.set(cell, {});
    });
}

/// Closes a door, unless a body is in the way or there is no space for the particles that it would push out.
/// Returns whether it closed.
bool Doors::close_in_terrain(const Part& door) {
    const std::vector<Point> cells = door.cells(world_);
    if (cells.size() > space_in(world_.particles) ||
        std::ranges::any_of(cells, [&](Point cell) { return world_.grid.is_owned(cell); }))
        return false;

    std::vector<PlacedAtom> in_the_way;
    door.for_each_site([&](Sheet& sheet, Point local) {
        if (!std::exchange(sheet.sites[local].is_open, false)) return;
        const Point cell = sheet.origin + local;
        if (world_.grid.material(cell) != empty_id) in_the_way.push_back({cell, world_.grid.get(cell)});
        Atom& kept = world_.open_doors[find_door(world_.open_doors, cell) - world_.open_doors.data()].atom;
        world_.grid.set(cell, std::exchange(kept, {}));
    });
    has_closed_ = true;

    for (const auto& [cell, atom] : in_the_way)
        launch(world_.particles, {atom, center_of(way_out(world_.matter, cell)), {}, 1});
    return true;
}

void Doors::work(Part& door, bool is_to_be_open) {
    const int wanted = is_to_be_open ? door.size : 0;
    if (door.open == wanted) return;
    if (Body* body = find_by_id(world_.bodies, door.body()))
        work_on_body(world_.matter, *body, door, is_to_be_open);
    else if (is_to_be_open)
        open_in_terrain(door);
    else if (!close_in_terrain(door))
        return;
    door.open = wanted;
}

void Doors::finish() {
    std::vector<PlacedAtom>& doors = world_.open_doors;
    if (has_closed_)
        std::erase_if(doors, [](const PlacedAtom& each) { return each.atom.material == empty_id; });
    std::ranges::sort(opened_, {}, door_order);
    std::ranges::inplace_merge(doors, doors.insert(doors.end(), opened_.begin(), opened_.end()), {},
                               door_order);
}

}  // namespace scree::signals
