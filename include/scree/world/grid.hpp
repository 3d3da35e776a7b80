#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "scree/base/workers.hpp"
#include "scree/world/chunk.hpp"

namespace scree {

enum class Edges : std::uint8_t { Closed, Open };

/// The one buffer of cells, in chunks that are allocated when first needed.
///
/// A ring of chunks surrounds the world, so cells up to a chunk beyond the edge can be read. They are
/// boundary if the edges are closed, and empty if they are open.
class Grid {
public:
    static constexpr int smallest_side = 16;
    static constexpr int largest_side = 16384;

    Grid(Point size, Edges edges);

    Point size() const { return size_; }
    Rect bounds() const { return Rect::sized({}, size_); }
    Edges edges() const { return edges_; }
    bool holds_chunk(Point position) const { return chunk_bounds_.contains(position); }

    /// A chunk that was never allocated reads as a shared blank one.
    const Chunk& chunk(Point position) const { return *slots_[slot_of(position)]; }
    /// As `chunk`, for code that writes only where it finds room and has had its chunks allocated.
    Chunk& chunk_or_stand_in(Point position) { return *slots_[slot_of(position)]; }
    /// All boundary, which nothing may write to.
    Chunk& boundary() { return *boundary_; }
    /// Null if it was never allocated.
    Chunk* find_chunk(Point position) {
        Chunk* found = slots_[slot_of(position)];
        return found == blank_.get() || found == boundary_.get() ? nullptr : found;
    }
    /// Allocates it if need be. Beyond a closed edge it is all boundary, which nothing may write to.
    Chunk& claim_chunk(Point position) {
        Chunk* found = slots_[slot_of(position)];
        return found == blank_.get() ? allocate(position) : *found;
    }
    /// As `claim_chunk`, for many at once.
    void claim_chunks(std::vector<Point> positions, Workers& workers);

    /// Every allocated chunk, in no particular order.
    std::span<const std::unique_ptr<Chunk>> chunks() const { return allocated_; }

    MaterialId material(Point p) const { return chunk(chunk_of(p)).cells.material(within_chunk(p)); }
    std::int8_t fall(Point p) const { return chunk(chunk_of(p)).cells.fall(within_chunk(p)); }
    Atom get(Point p) const { return chunk(chunk_of(p)).get(within_chunk(p)); }

    /// Writes and stirs. For one thread at a time, like `stir`.
    void set(Point p, const Atom& atom) { stirred_chunk_at(p).put(within_chunk(p), atom); }
    void stir(Point p) { stirred_chunk_at(p); }
    void stir_all();
    /// Whether any of these cells is awake in this tick, or has been stirred for the next.
    bool is_disturbed(Rect area) const;

    /// Whether a cell holds an atom of a rigid body.
    bool is_owned(Point p) const {
        return has_bit(chunk(chunk_of(p)).owned[p.y & last_in_chunk], p.x & last_in_chunk);
    }
    void set_owned(Point p, const Atom& atom) {
        Chunk& chunk = stirred_chunk_at(p);
        chunk.put(within_chunk(p), atom);
        chunk.owned[p.y & last_in_chunk] |= bit(p.x & last_in_chunk);
    }
    /// Leaves the atom, and stirs it.
    void disown(Point p) { stirred_chunk_at(p).owned[p.y & last_in_chunk] &= ~bit(p.x & last_in_chunk); }

    /// To be called by whoever sets bits in `chunk.stirred`. Any thread may.
    void note_stirred(Chunk& chunk) {
        if (!chunk.is_stirred()) list_as_stirred(chunk);
    }
    /// In no particular order.
    std::span<Chunk* const> stirred_chunks() const { return stirred_; }
    /// Forgets all that the last tick flagged.
    void clear_stirred(Workers& workers);

    /// Differs from any value that it had before the chunk last changed. A stirred chunk may change at any
    /// moment, so it never gives the same value twice.
    std::uint64_t revision_of(const Chunk& chunk) const {
        return chunk.is_stirred() ? ++revisions_ : chunk.revision;
    }

    /// Erases whatever has left through an open edge.
    void erase_outside();

private:
    std::size_t slot_of(Point position) const { return (position.y + 1) * slots_per_row_ + position.x + 1; }
    std::unique_ptr<Chunk> make_chunk(Point position) const;
    Chunk& install(std::unique_ptr<Chunk> chunk);
    Chunk& allocate(Point position);
    void list_as_stirred(Chunk& chunk);

    Chunk& stirred_chunk_at(Point p) {
        Chunk& chunk = claim_chunk(chunk_of(p));
        const Point local = within_chunk(p);
        chunk.stirred[local.y] |= bit(local.x);
        note_stirred(chunk);
        return chunk;
    }

    Point size_;
    Edges edges_;
    Rect chunk_bounds_;
    int slots_per_row_;
    std::unique_ptr<Chunk> blank_ = std::make_unique<Chunk>();
    std::unique_ptr<Chunk> boundary_ = std::make_unique<Chunk>();
    std::vector<Chunk*> slots_;
    std::vector<std::unique_ptr<Chunk>> allocated_;
    std::vector<Chunk*> stirred_;
    std::unique_ptr<std::mutex> stirred_lock_ = std::make_unique<std::mutex>();
    mutable std::uint64_t revisions_ = 0;
};

}  // namespace scree
