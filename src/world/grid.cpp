#include "scree/world/grid.hpp"

#include <algorithm>

#include "scree/base/generic.hpp"

namespace scree {

Grid::Grid(Point size, Edges edges)
    : size_(size),
      edges_(edges),
      chunk_bounds_(chunks_of(bounds())),
      chunks_per_row_(chunk_bounds_.width() + 2),
      lookup_(static_cast<std::size_t>(chunks_per_row_) * (chunk_bounds_.height() + 2),
              edges == Edges::Closed ? boundary_.get() : blank_.get()) {
    std::fill_n(boundary_->cells.row_to_write(material_plane, 0), chunk_area, boundary_id);
    chunk_bounds_.for_each([&](Point position) {
        lookup_[index_of(position)] = blank_.get();
        // A chunk that a closed edge cuts through is part boundary, so the blank one cannot stand in for it.
        const Point far_corner = position * chunk_size + Point{last_in_chunk, last_in_chunk};
        if (edges == Edges::Closed && !bounds().contains(far_corner)) allocate(position);
    });
}

std::unique_ptr<Chunk> Grid::make_chunk(Point position) const {
    auto chunk = std::make_unique<Chunk>();
    chunk->position = position;
    if (edges_ == Edges::Closed && chunk->area().clipped_to(bounds()) != chunk->area()) {
        chunk->area().for_each([&](Point p) {
            if (!bounds().contains(p)) chunk->cells.set(material_plane, within_chunk(p), boundary_id);
        });
    }
    return chunk;
}

Chunk& Grid::install(std::unique_ptr<Chunk> chunk) {
    lookup_[index_of(chunk->position)] = chunk.get();
    return *allocated_.emplace_back(std::move(chunk));
}

Chunk& Grid::allocate(Point position) {
    return install(make_chunk(position));
}

void Grid::claim_chunks(std::vector<Point> positions, Workers& workers) {
    std::erase_if(positions, [&](Point position) { return lookup_[index_of(position)] != blank_.get(); });
    sort_and_drop_repeats(positions, [&](Point position) { return index_of(position); });

    constexpr std::size_t worth_sharing = 8;
    std::vector<std::unique_ptr<Chunk>> made(positions.size());
    workers.for_each(made.size(), worth_sharing,
                     [&](std::size_t index) { made[index] = make_chunk(positions[index]); });
    for (std::unique_ptr<Chunk>& chunk : made) install(std::move(chunk));
}

void Grid::list_as_dirty(Chunk& chunk) {
    const std::scoped_lock lock(*dirty_lock_);
    if (!chunk.listed_as_dirty.exchange(true, std::memory_order_relaxed)) dirty_.push_back(&chunk);
}

void Grid::mark_all_dirty() {
    for (const auto& chunk : allocated_) {
        chunk->dirty.fill(all_bits);
        note_dirty(*chunk);
    }
}

bool Grid::is_disturbed(Rect area) const {
    area = area.clipped_to(bounds());
    if (area.empty()) return false;
    Mask found = 0;
    chunks_of(area).for_each([&](Point position) {
        const Chunk& each = chunk(position);
        if (each.awake_rows == 0 && !each.is_dirty()) return;
        const Rect part = area.clipped_to(each.area());
        const Mask columns = bit_range(part.left & last_in_chunk, (part.right - 1) & last_in_chunk);
        for (int y = part.top & last_in_chunk, end = y + part.height(); y < end; ++y)
            found |= (each.dirty[y] | (has_bit(each.awake_rows, y) ? each.awake[y] : 0)) & columns;
    });
    return found != 0;
}

void Grid::clear_dirty(Workers& workers) {
    constexpr std::size_t worth_sharing = 128;
    workers.for_each(dirty_.size(), worth_sharing, [&](std::size_t index) {
        Chunk& chunk = *dirty_[index];
        chunk.dirty.fill(0);
        chunk.moved.fill(0);
        chunk.conducting_rows = 0;
        chunk.revision = revisions_ + 1 + index;
        chunk.listed_as_dirty.store(false, std::memory_order_relaxed);
    });
    revisions_ += dirty_.size();
    dirty_.clear();
}

void Grid::erase_outside() {
    if (edges_ == Edges::Closed) return;
    for (Chunk* chunk : dirty_) {
        if (chunk->area().clipped_to(bounds()) == chunk->area()) continue;
        for (int y = 0; y < chunk_size; ++y) {
            for_each_bit(chunk->dirty[y], [&](int x) {
                if (!bounds().contains(chunk->origin() + Point{x, y})) chunk->cells.set({x, y}, {});
            });
        }
    }
}

}  // namespace scree
