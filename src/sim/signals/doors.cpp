#include "sim/signals/doors.hpp"

#include <algorithm>

namespace scree::signals {
namespace {

void open_in_terrain(World& world, const Part& door) {
    const auto known = std::ssize(world.open_doors);
    door.for_each_site([&](Sheet& sheet, Point local) {
        if (std::exchange(sheet.sites[local].is_open, true)) return;
        const Point cell = sheet.origin + local;
        world.open_doors.push_back({cell, world.grid.get(cell)});
        world.grid.set(cell, {});
    });
    const auto middle = world.open_doors.begin() + known;
    std::ranges::sort(middle, world.open_doors.end(), {}, door_order);
    std::ranges::inplace_merge(world.open_doors, middle, {}, door_order);
}

/// The nearest cell straight out of the wall that has closed over `start`.
Point way_out(const World& world, Point start) {
    constexpr int farthest = chunk_size;
    const MaterialId door = world.grid.material(start);
    std::array<bool, four_neighbors.size()> is_walled{};
    for (int distance = 1; distance <= farthest; ++distance) {
        for (std::size_t side = 0; side < four_neighbors.size(); ++side) {
            if (is_walled[side]) continue;
            const Point cell = start + four_neighbors[side] * distance;
            const MaterialId id = world.grid.bounds().contains(cell) ? world.grid.material(cell) : boundary_id;
            if (!world.materials->bands().is_fixed(id)) return cell;
            is_walled[side] = id != door;
        }
    }
    return start;
}

/// Returns whether it could.
bool close_in_terrain(World& world, const Part& door) {
    const std::vector<Point> cells = door.cells(world);
    if (cells.size() > world.space_for_particles() ||
        std::ranges::any_of(cells, [&](Point cell) { return world.grid.is_owned(cell); }))
        return false;

    std::vector<PlacedAtom> in_the_way;
    door.for_each_site([&](Sheet& sheet, Point local) {
        if (!std::exchange(sheet.sites[local].is_open, false)) return;
        const Point cell = sheet.origin + local;
        if (world.grid.material(cell) != empty_id) in_the_way.push_back({cell, world.grid.get(cell)});
        Atom& kept = world.open_doors[world.open_door_at(cell) - world.open_doors.data()].atom;
        world.grid.set(cell, std::exchange(kept, {}));
    });
    std::erase_if(world.open_doors, [](const PlacedAtom& each) { return each.atom.material == empty_id; });

    for (const auto& [cell, atom] : in_the_way) world.launch({atom, center_of(way_out(world, cell)), {}, 1});
    return true;
}

/// Its shape is worked out again soon after, and its hidden atoms find their own way back into the grid.
void work_on_body(World& world, Body& body, const Part& door, bool opens) {
    door.for_each_site([&](Sheet& sheet, Point local) {
        if (std::exchange(sheet.sites[local].is_open, opens) == opens) return;
        const Point cell = body.cells[local];
        if (body.slots[local] == Slot::InGrid) {
            body.atoms[local] = world.grid.get(cell);
            world.grid.set(cell, {});
            world.grid.disown(cell);
        }
        body.slots[local] = opens ? Slot::Open : Slot::Hidden;
        world.grid.mark_dirty(world.grid.bounds().clamp(cell));
    });
    body.place(body.placement);
    body.count_atoms();
    body.damaged = true;
}

}  // namespace

void work_door(World& world, Part& door, bool is_to_be_open) {
    const int wanted = is_to_be_open ? door.size : 0;
    if (door.open == wanted) return;
    if (Body* body = world.find_body(door.body()))
        work_on_body(world, *body, door, is_to_be_open);
    else if (is_to_be_open)
        open_in_terrain(world, door);
    else if (!close_in_terrain(world, door))
        return;
    door.open = wanted;
}

}  // namespace scree::signals
