#pragma once

#include <atomic>

#include "scree/sim/access.hpp"
#include "scree/world/materials/name_cache.hpp"
#include "sim/schedule/view.hpp"

namespace scree {

/// What the scripts of one chunk add to the world. It is merged in chunk order.
struct ScriptOutbox {
    std::vector<Blast> blasts;
    std::vector<Point> cuts;
    std::vector<PrintedLine> printed;
    std::optional<Rect> drawn_over_bodies;
    std::optional<StoppedScript> failure;
    std::array<std::int64_t, 256> instructions{};  ///< by material
};

/// A script's window onto the grid, around the atom whose turn it is.
///
/// While scripts run, a chunk's `moved` flags mark the atoms that are still due for their update. The flag
/// moves with its atom, so each atom gets exactly one update, even if another has changed places with it.
class ScriptView {
public:
    ScriptView(ScriptAccess& access, Chunk& home, Random chunk_random, ScriptOutbox& job_outbox)
        : world(access),
          materials(*access.materials),
          names(materials),
          random(chunk_random),
          outbox(job_outbox),
          home_(home) {}

    ScriptAccess& world;
    const MaterialTable& materials;
    NameCache names;
    Random random;
    ScriptOutbox& outbox;
    bool sleeps = false;

    void begin_turn(Point cell) {
        start_ = at_ = cell;
        sleeps = false;
        set_due(cell, false);
    }
    void end_turn() {
        if (!sleeps) mark_dirty(at_);
    }

    Point position() const { return at_; }
    /// Whether a cell is within reach of where the atom began its turn. No other job comes that near.
    bool reaches(Point cell) const {
        return std::abs(cell.x - start_.x) <= View::reach && std::abs(cell.y - start_.y) <= View::reach;
    }

    MaterialId id(Point cell) const { return chunk_at(cell).cells.material(within_chunk(cell)); }
    Atom get(Point cell) const { return world.grid.get(cell); }

    // The state is the field that scripts use most, so it is read and written by itself.
    int state(Point cell) const {
        const Cells& cells = chunk_at(cell).cells;
        return cells.at(script_low_plane, within_chunk(cell)) | cells.at(script_high_plane, within_chunk(cell))
                                                                    << 8;
    }
    void set_state(int value) const {
        if (id(at_) == empty_id || value == state(at_)) return;
        Cells& cells = chunk_at(at_).cells;
        cells.set(script_low_plane, within_chunk(at_), static_cast<std::uint8_t>(value));
        cells.set(script_high_plane, within_chunk(at_), static_cast<std::uint8_t>(value >> 8));
        mark_dirty(at_);
    }

    /// Changes the atom's temperature or color. If they are as before, its neighbors may go on sleeping.
    void change(const Atom& atom) {
        if (atom.material != empty_id && atom != get(at_)) write(at_, atom);
    }
    // These two return whether they were allowed.
    /// Puts a new atom in a cell.
    bool set(Point cell, MaterialId material, std::uint16_t state);
    /// Has the atom change places with what is in a cell.
    bool swap(Point cell);

private:
    Chunk& chunk_at(Point cell) const {
        return chunk_of(cell) == home_.position ? home_ : world.grid.chunk_or_stand_in(chunk_of(cell));
    }

    /// Sets or clears a cell's flag in one of its chunk's masks, and returns what it was. In a neighboring
    /// chunk this is atomic, because the job on its far side may be flagging the same row.
    bool exchange_flag(MaskSquare Chunk::* mask, Point cell, bool value) const {
        Chunk& chunk = chunk_at(cell);
        Mask& row = (chunk.*mask)[within_chunk(cell).y];
        const Mask flag = bit(within_chunk(cell).x);
        if (&chunk == &home_) return (std::exchange(row, value ? row | flag : row & ~flag) & flag) != 0;
        const std::atomic_ref shared(row);
        return ((value ? shared.fetch_or(flag, std::memory_order_relaxed)
                       : shared.fetch_and(~flag, std::memory_order_relaxed)) &
                flag) != 0;
    }
    void mark_dirty(Point cell) const {
        exchange_flag(&Chunk::dirty, cell, true);
        world.grid.note_dirty(chunk_at(cell));
    }
    /// Sets whether the atom in a cell is due, and returns whether it was.
    bool set_due(Point cell, bool is_due) const { return exchange_flag(&Chunk::moved, cell, is_due); }
    void write(Point cell, const Atom& atom) const {
        chunk_at(cell).cells.set(within_chunk(cell), atom);
        mark_dirty(cell);
    }

    Chunk& home_;
    Point start_;
    Point at_;
};

}  // namespace scree
