#include "sim/signals/writing.hpp"

namespace scree::signals {
namespace {

void write_in_grid(Matter& matter, Point cell, std::uint8_t state) {
    Chunk& chunk = matter.grid.claim_chunk(chunk_of(cell));
    const Point local = within_chunk(cell);
    chunk.cells.set(state_plane, local, state);
    chunk.dirty[local.y] |= bit(local.x);
    matter.grid.note_dirty(chunk);
}

/// Writes the state of a whole piece of terrain. This is the fast path for the usual case, and looks up the
/// chunk only once.
void write_piece(Matter& matter, Sheet& sheet, const Piece& piece, std::uint8_t state) {
    Chunk& chunk = matter.grid.claim_chunk(chunk_of(sheet.origin));
    std::uint8_t* states = chunk.cells.row_to_write(state_plane, 0);
    for (const Point cell : piece.cells) {
        if (std::exchange(sheet.sites[cell].state, state) == state) continue;
        states[cell.y * chunk_size + cell.x] = state;
        chunk.dirty[cell.y] |= bit(cell.x);
    }
    matter.grid.note_dirty(chunk);
}

void write_site(SignalAccess& world, Sheet& sheet, Point local, std::uint8_t state) {
    Site& site = sheet.sites[local];
    if (std::exchange(site.state, state) == state) return;
    if (sheet.body == 0 && !site.is_open) return write_in_grid(world.matter, sheet.origin + local, state);

    if (sheet.body == 0) {
        const Point cell = sheet.origin + local;
        world.open_doors[find_door(world.open_doors, cell) - world.open_doors.data()].atom.state = state;
        return world.grid.mark_dirty(cell);
    }
    Body& body = *find_by_id(world.bodies, sheet.body);
    if (body.slots[local] == Slot::InGrid) return write_in_grid(world.matter, body.cells[local], state);
    body.atoms[local].state = state;
    world.grid.mark_dirty(world.grid.bounds().clamp(body.cells[local]));
}

}  // namespace

void set_state(SignalAccess& world, Part& part, std::uint8_t state) {
    for (const auto& [sheet, piece] : part.shares) {
        if (sheet->body == 0 && part.open == 0)
            write_piece(world.matter, *sheet, *piece, state);
        else
            for (const Point cell : piece->cells) write_site(world, *sheet, cell, state);
    }
    const Atom atom{.state = state};
    part.is_live = atom.mode() == Mode::Live;
    part.is_idle = state == idle_state;
    part.is_even = true;
    part.stage = atom.stage();
    part.staged = part.stage > 0 ? part.size : 0;
}

void switch_appliance(SignalAccess& world, Part& appliance, bool is_on) {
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

void stage_one_more(SignalAccess& world, Part& part, int stage) {
    bool is_done = false;
    part.for_each_site([&](Sheet& sheet, Point cell) {
        if (is_done || Atom{.state = sheet.sites[cell].state}.stage() > 0) return;
        write_site(world, sheet, cell, Atom::state_of(part.is_live ? Mode::Live : Mode::Plain, stage));
        is_done = true;
    });
    part.is_even = false;
    part.stage = stage;
    ++part.staged;
}

}  // namespace scree::signals
