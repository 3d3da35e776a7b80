#include "sim/liquid/runs.hpp"

namespace scree {

RunIndex::RunIndex(const World& world)
    : world_(world),
      chunks_per_row_(chunks_of(world.grid.bounds()).width()),
      entries_(static_cast<std::size_t>(chunks_per_row_) * chunks_of(world.grid.bounds()).height()) {}

RunIndex::Entry& RunIndex::refreshed(Point position) {
    std::unique_ptr<Entry>& found = entries_[position.y * chunks_per_row_ + position.x];
    if (!found) found = std::make_unique<Entry>();
    refresh(*found, position);
    return *found;
}

void RunIndex::refresh(Entry& entry, Point position) const {
    const Chunk& chunk = world_.grid.chunk(position);
    const std::uint64_t revision = world_.grid.revision_of(chunk);
    if (entry.pass == 0 || entry.revision != revision) {
        entry.starts = run_starts(chunk.cells, world_.materials->bands());
        transpose(entry.starts);
    }
    // Whether a run crosses a seam depends on the chunk above too, which may have changed on its own.
    entry.starts_at_seam = position.y == 0 ? all_bits
                                           : seam_starts(world_.grid.chunk(position + above).cells, chunk.cells,
                                                         world_.materials->bands());
    entry.claimed.fill(0);
    entry.revision = revision;
    entry.pass = pass_;
}

int RunIndex::top_of(Point cell) {
    const int x = within_chunk(cell).x;
    for (;; --cell.y) {
        const Entry& found = entry(cell);
        const Mask starts = found.starts[x] & bit_range(0, within_chunk(cell).y);
        cell.y &= ~last_in_chunk;
        if (starts != 0) return cell.y + highest_bit(starts);
        if (has_bit(found.starts_at_seam, x)) return cell.y;
    }
}

int RunIndex::bottom_of(Point cell) {
    const int x = within_chunk(cell).x;
    Mask starts = entry(cell).starts[x] & ~bit_range(0, within_chunk(cell).y);
    for (cell.y &= ~last_in_chunk; starts == 0;) {
        cell.y += chunk_size;
        if (cell.y >= world_.grid.size().y) return cell.y - 1;
        const Entry& found = entry(cell);
        starts = found.starts[x] | bit_if(has_bit(found.starts_at_seam, x), 0);
    }
    return cell.y + lowest_bit(starts) - 1;
}

int RunIndex::claim_on(Point top) {
    const Entry& found = entry(top);
    const Point local = within_chunk(top);
    return has_bit(found.claimed[local.x], local.y) ? (*found.numbers)[local.y * chunk_size + local.x] : -1;
}

void RunIndex::claim(Point top, int number) {
    Entry& found = entry(top);
    const Point local = within_chunk(top);
    if (!found.numbers) found.numbers = std::make_unique<std::array<int, chunk_area>>();
    found.claimed[local.x] |= bit(local.y);
    (*found.numbers)[local.y * chunk_size + local.x] = number;
}

}  // namespace scree
