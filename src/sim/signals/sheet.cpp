#include "sim/signals/sheet.hpp"

#include <algorithm>
#include <cstring>

#include "scree/base/flood_fill.hpp"

namespace scree::signals {
namespace {

Site site_of(const Atom& atom, const Material& material) {
    Site site{.material = atom.material, .conducts = conducts_now(atom, material)};
    // Burning, drying and ageing also use the state byte, and must not be mistaken for signals.
    const bool is_signal = material.is_appliance()      ? atom.state == idle_state
                           : atom.mode() == Mode::Plain ? material.is_circuitry()
                                                        : atom.mode() == Mode::Live;
    if (is_signal) site.state = atom.state;
    return site;
}

}  // namespace

Roles roles_of(const MaterialTable& materials) {
    Roles roles{};
    for (const MaterialId id : materials.listed()) {
        const Material& material = materials[id];
        if (material.behavior == Behavior::Crossing)
            roles[id] = Role::Crossing;
        else if (material.behavior == Behavior::Switch || material.conducts_above || material.is_appliance())
            roles[id] = Role::Variable;
        else if (material.conducts)
            roles[id] = Role::Conductor;
        else if (material.is_circuitry())
            roles[id] = Role::Device;
        else if (materials.bands().is_fixed(id))
            roles[id] = Role::Wall;
    }
    return roles;
}

bool Sheet::read_row(const Matter& matter, const OpenDoors& doors, const Roles& roles, const Chunk& chunk,
                     int y) {
    const MaterialTable& materials = *matter.materials;
    const std::uint8_t* ids = chunk.cells.row(material_plane, y);
    const std::uint8_t* states = chunk.cells.row(state_plane, y);
    std::array<Site, chunk_size> seen{};
    Mask fixtures = 0;
    for (int x = 0; x < chunk_size; ++x) fixtures |= bit_if(roles[ids[x]] != Role::None, x);
    for_each_bit(fixtures & ~chunk.owned[y], [&](int x) {
        const Role role = roles[ids[x]];
        // Most cells of a busy circuit need only their material and state. Reading whole atoms would double the
        // cost.
        if (is_part(role) && (role == Role::Variable || (states[x] != 0 && states[x] != live_state)))
            seen[x] = site_of(chunk.cells.get({x, y}), materials[ids[x]]);
        else
            seen[x] = {ids[x], is_part(role) ? states[x] : std::uint8_t{0}, role == Role::Conductor};
    });
    const Point start = origin + Point{0, y};
    for (auto door = std::ranges::lower_bound(doors, door_order({start}), {}, door_order);
         door != doors.end() && Rect::sized(start, {chunk_size, 1}).contains(door->cell); ++door) {
        Site& site = seen[door->cell.x - start.x] = site_of(door->atom, materials[door->atom.material]);
        site.is_open = true;
    }
    Site* known = &sites[{0, y}];
    if (std::memcmp(known, seen.data(), sizeof seen) == 0) return false;
    std::ranges::copy(seen, known);
    return true;
}

Change Sheet::read_chunk(const Matter& matter, const OpenDoors& doors, const Roles& roles) {
    const Chunk& chunk = matter.grid.chunk(chunk_of(origin));
    const bool is_new = sites.bounds().empty();
    if (!is_new && chunk.heated_rows == 0 && !chunk.is_dirty()) return Change::None;
    if (is_new) sites = Raster<Site>({chunk_size, chunk_size});

    bool has_changed = is_new;
    for (int y = 0; y < chunk_size; ++y)
        if (is_new || has_bit(chunk.heated_rows, y) || chunk.dirty[y] != 0)
            has_changed = read_row(matter, doors, roles, chunk, y) || has_changed;
    if (!has_changed) return Change::None;
    trace(roles, nullptr);
    // A moving body keeps bringing in new chunks with no parts, which must not force the netlist to be rebuilt.
    return is_new && pieces.empty() ? Change::None : Change::Parts;
}

Change Sheet::read_body(const Matter& matter, const Roles& roles, const Body& source) {
    const bool has_moved = std::exchange(placement, source.placement) != source.placement;
    if (!has_moved && sites.size() == source.slots.size() && !matter.grid.is_disturbed(source.footprint) &&
        source.hidden_count == 0)
        return Change::None;

    Raster<Site> seen(source.slots.size());
    seen.bounds().for_each([&](Point local) {
        const Slot slot = source.slots[local];
        if (!has_atom(slot)) return;
        const MaterialId id =
            slot == Slot::InGrid ? matter.grid.material(source.cells[local]) : source.atoms[local].material;
        if (roles[id] == Role::None) return;
        seen[local] = is_part(roles[id]) ? site_of(atom_of(matter.grid, source, local), (*matter.materials)[id])
                                         : Site{id};
        seen[local].is_open = slot == Slot::Open;
    });
    if (std::ranges::equal(seen.values(), sites.values()))
        return pieces.empty() ? Change::None : Change::Contacts;
    sites = std::move(seen);
    const bool had_pieces = !pieces.empty();
    trace(roles, &source);
    return had_pieces || !pieces.empty() ? Change::Parts : Change::None;
}

void Sheet::trace(const Roles& roles, const Body* source) {
    piece_numbers = Raster<int>(sites.size());
    std::ranges::fill(piece_numbers.values(), no_piece);
    pieces.clear();
    cells.clear();
    // The pieces point into this list, so it must not move.
    cells.reserve(sites.values().size());
    rim.clear();
    neighbors.clear();
    sites.bounds().for_each([&](Point cell) {
        if (is_part(roles[sites[cell].material]) && piece_numbers[cell] == no_piece) flood_piece(cell);
    });
    sites.bounds().for_each([&](Point cell) {
        if (piece_numbers[cell] != no_piece || roles[sites[cell].material] == Role::Crossing)
            survey_rim(roles, source, cell);
    });
}

void Sheet::flood_piece(Point start) {
    const int number = static_cast<int>(pieces.size());
    const Site kind = sites[start];
    const std::size_t first = cells.size();
    piece_numbers[start] = number;
    flood_fill(start, four_neighbors, cells, [&](Point cell) {
        const Site site = sites.at(cell);
        if (site.material != kind.material || site.conducts != kind.conducts || piece_numbers[cell] != no_piece)
            return false;
        piece_numbers[cell] = number;
        return true;
    });
    pieces.push_back({std::span(cells).subspan(first)});
}

void Sheet::survey_rim(const Roles& roles, const Body* source, Point cell) {
    const auto may_touch = [&](Point offset) {
        const Point other = cell + offset;
        return (piece_numbers[other] != no_piece && piece_numbers[other] != piece_numbers[cell]) ||
               roles[sites[other].material] == Role::Crossing ||
               (source != nullptr && !has_atom(source->slots[other]));
    };
    const bool is_on_border = !sites.bounds().grown(-1).contains(cell);
    if (piece_numbers[cell] != no_piece && (is_on_border || std::ranges::any_of(eight_neighbors, may_touch)))
        rim.push_back(cell);
    if (!is_on_border || source != nullptr) return;
    for (const Point offset : eight_neighbors)
        if (const Point chunk = chunk_of(cell + offset);
            chunk != here && std::ranges::count(neighbors, chunk) == 0)
            neighbors.push_back(chunk);
}

}  // namespace scree::signals
