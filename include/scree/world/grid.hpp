#pragma once

// The grid is all of a world's cells, held in chunks that are allocated when they are first needed.

#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "scree/base/workers.hpp"
#include "scree/world/chunk.hpp"

namespace scree {

enum class Edges : std::uint8_t { Closed, Open };
inline constexpr std::array<std::string_view, 2> edge_names{"closed", "open"};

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
    const Chunk& chunk(Point position) const { return *lookup_[index_of(position)]; }
    /// As `chunk`, for code that writes only where it finds space and has had its chunks allocated.
    Chunk& chunk_or_stand_in(Point position) { return *lookup_[index_of(position)]; }
    /// All boundary, which nothing may write to.
    Chunk& boundary() { return *boundary_; }
    /// Null if it was never allocated.
    Chunk* find_chunk(Point position) {
        Chunk* found = lookup_[index_of(position)];
        return found == blank_.get() || found == boundary_.get() ? nullptr : found;
    }
    /// Allocates it if need be. Beyond a closed edge it is all boundary, which nothing may write to.
    Chunk& claim_chunk(Point position) {
        Chunk* found = lookup_[index_of(position)];
        return found == blank_.get() ? allocate(position) : *found;
    }
    /// As `claim_chunk`, for many at once.
    void claim_chunks(std::vector<Point> positions, Workers& workers);

    /// Every allocated chunk, in no particular order.
    std::span<const std::unique_ptr<Chunk>> chunks() const { return allocated_; }

    MaterialId material(Point p) const { return chunk(chunk_of(p)).cells.material(within_chunk(p)); }
    std::int8_t fall(Point p) const { return chunk(chunk_of(p)).cells.fall(within_chunk(p)); }
    Atom get(Point p) const { return chunk(chunk_of(p)).cells.get(within_chunk(p)); }

    /// Writes and marks dirty. Threads may do this, or `mark_dirty`, only in different chunks that are
    /// allocated.
    void set(Point p, const Atom& atom) { dirty_chunk_at(p).cells.set(within_chunk(p), atom); }
    void mark_dirty(Point p) { dirty_chunk_at(p); }
    void mark_all_dirty();
    /// Whether any of these cells is awake in this tick, or has been marked dirty for the next.
    bool is_disturbed(Rect area) const;

    /// Whether a cell holds an atom of a rigid body.
    bool is_owned(Point p) const {
        return has_bit(chunk(chunk_of(p)).owned[p.y & last_in_chunk], p.x & last_in_chunk);
    }
    void set_owned(Point p, const Atom& atom) {
        assert(!is_owned(p));
        Chunk& chunk = dirty_chunk_at(p);
        chunk.cells.set(within_chunk(p), atom);
        chunk.owned[p.y & last_in_chunk] |= bit(p.x & last_in_chunk);
    }
    /// Leaves the atom, and marks it dirty.
    void disown(Point p) { dirty_chunk_at(p).owned[p.y & last_in_chunk] &= ~bit(p.x & last_in_chunk); }

    /// To be called by whoever sets bits in `chunk.dirty`. Any thread may.
    void note_dirty(Chunk& chunk) {
        if (!chunk.is_dirty()) list_as_dirty(chunk);
    }
    /// In no particular order.
    std::span<Chunk* const> dirty_chunks() const { return dirty_; }
    /// Forgets all that the last tick flagged.
    void clear_dirty(Workers& workers);

    /// Differs from any value that it had before the chunk last changed. A dirty chunk may change at any
    /// moment, so it never gives the same value twice.
    std::uint64_t revision_of(const Chunk& chunk) const {
        return chunk.is_dirty() ? ++revisions_ : chunk.revision;
    }

    /// Erases whatever has left through an open edge.
    void erase_outside();

private:
    std::size_t index_of(Point position) const {
        assert(chunk_bounds_.grown(1).contains(position));
        return (position.y + 1) * chunks_per_row_ + position.x + 1;
    }
    std::unique_ptr<Chunk> make_chunk(Point position) const;
    Chunk& install(std::unique_ptr<Chunk> chunk);
    Chunk& allocate(Point position);
    void list_as_dirty(Chunk& chunk);

    Chunk& dirty_chunk_at(Point p) {
        assert(edges_ == Edges::Open || bounds().contains(p));
        Chunk& chunk = claim_chunk(chunk_of(p));
        const Point local = within_chunk(p);
        chunk.dirty[local.y] |= bit(local.x);
        ++chunk.edits;
        note_dirty(chunk);
        return chunk;
    }

    Point size_;
    Edges edges_;
    Rect chunk_bounds_;
    int chunks_per_row_;
    std::unique_ptr<Chunk> blank_ = std::make_unique<Chunk>();
    std::unique_ptr<Chunk> boundary_ = std::make_unique<Chunk>();
    std::vector<Chunk*> lookup_;
    std::vector<std::unique_ptr<Chunk>> allocated_;
    std::vector<Chunk*> dirty_;
    std::unique_ptr<std::mutex> dirty_lock_ = std::make_unique<std::mutex>();
    mutable std::uint64_t revisions_ = 0;
};

}  // namespace scree
