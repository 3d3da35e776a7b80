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
    ScriptView(ScriptAccess& access, Random chunk_random, ScriptOutbox& job_outbox)
        : world(access),
          materials(*access.materials),
          names(materials),
          random(chunk_random),
          outbox(job_outbox) {}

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

    MaterialId id(Point cell) const { return world.grid.material(cell); }
    Atom get(Point cell) const { return world.grid.get(cell); }

    /// Changes an atom's temperature, state or color. If they are as before, its neighbors may go on sleeping.
    void change(const Atom& atom) {
        if (atom.material != empty_id && atom != get(at_)) write(at_, atom);
    }
    // These two return whether they were allowed.
    /// Puts a new atom in a cell.
    bool set(Point cell, MaterialId material, std::uint16_t state);
    /// Has the atom change places with what is in a cell.
    bool swap(Point cell);

private:
    Chunk& chunk_at(Point cell) const { return world.grid.chunk_or_stand_in(chunk_of(cell)); }

    // The job on a chunk's far side may be flagging the same row, so flags are changed atomically.
    void mark_dirty(Point cell) const {
        Chunk& chunk = chunk_at(cell);
        const std::atomic_ref row(chunk.dirty[within_chunk(cell).y]);
        const Mask flag = bit(within_chunk(cell).x);
        if ((row.load(std::memory_order_relaxed) & flag) == 0) row.fetch_or(flag, std::memory_order_relaxed);
        world.grid.note_dirty(chunk);
    }
    /// Sets whether the atom in a cell is due, and returns whether it was.
    bool set_due(Point cell, bool is_due) const {
        const std::atomic_ref row(chunk_at(cell).moved[within_chunk(cell).y]);
        const Mask flag = bit(within_chunk(cell).x);
        const bool was_due = (row.load(std::memory_order_relaxed) & flag) != 0;
        if (was_due != is_due) row.fetch_xor(flag, std::memory_order_relaxed);
        return was_due;
    }
    void write(Point cell, const Atom& atom) const {
        chunk_at(cell).cells.set(within_chunk(cell), atom);
        mark_dirty(cell);
    }

    Point start_;
    Point at_;
};

}  // namespace scree
