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

    /// Returns the chunk at a position. A chunk that was never allocated reads as a shared blank one.
    const Chunk& chunk(Point position) const { return *lookup_[index_of(position)]; }
    /// Returns a writable chunk without allocating it, so the result may be a shared stand-in. The caller must
    /// have had its chunks allocated, and may write only where it finds space.
    Chunk& chunk_or_stand_in(Point position) { return *lookup_[index_of(position)]; }
    /// The shared chunk that is filled with boundary. Nothing may write to it.
    Chunk& boundary() { return *boundary_; }
    /// Returns the chunk at a position, or null if it was never allocated.
    Chunk* find_chunk(Point position) {
        Chunk* found = lookup_[index_of(position)];
        return found == blank_.get() || found == boundary_.get() ? nullptr : found;
    }
    /// Returns the chunk at a position, and allocates it if necessary. Beyond a closed edge the result is the
    /// boundary chunk, which nothing may write to.
    Chunk& claim_chunk(Point position) {
        Chunk* found = lookup_[index_of(position)];
        return found == blank_.get() ? allocate(position) : *found;
    }
    /// Allocates many chunks at once, in parallel.
    void claim_chunks(std::vector<Point> positions, Workers& workers);

    /// Every allocated chunk, in no particular order.
    std::span<const std::unique_ptr<Chunk>> chunks() const { return allocated_; }

    [[gnu::always_inline]] MaterialId material(Point p) const {
        return chunk(chunk_of(p)).cells.material(within_chunk(p));
    }
    std::int8_t fall(Point p) const { return chunk(chunk_of(p)).cells.fall(within_chunk(p)); }
    std::int8_t heading(Point p) const {
        return static_cast<std::int8_t>(chunk(chunk_of(p)).cells.at(heading_plane, within_chunk(p)));
    }
    Atom get(Point p) const { return chunk(chunk_of(p)).cells.get(within_chunk(p)); }

    /// Writes an atom and marks its cell dirty. Threads may call this or `mark_dirty` at the same time only for
    /// different chunks that are already allocated.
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
    /// Clears a cell's owned flag and marks it dirty. The atom stays.
    void disown(Point p) { dirty_chunk_at(p).owned[p.y & last_in_chunk] &= ~bit(p.x & last_in_chunk); }

    /// Adds a chunk to the dirty list. Code that sets bits in `chunk.dirty` must call this, and may do so from
    /// any thread.
    void note_dirty(Chunk& chunk) {
        if (!chunk.is_dirty()) list_as_dirty(chunk);
    }
    /// The chunks that have dirty cells, in no particular order.
    std::span<Chunk* const> dirty_chunks() const { return dirty_; }
    /// Clears the dirty, moved and heat flags of the last tick, and empties the dirty list.
    void clear_dirty(Workers& workers);

    /// Returns a version number for caches, which differs from every value that the chunk had before its last
    /// change. A dirty chunk may change at any moment, so it never gives the same value twice.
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
