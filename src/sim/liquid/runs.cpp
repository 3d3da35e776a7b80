#include "sim/liquid/runs.hpp"

namespace scree {

RunIndex::RunIndex(const World& world)
    : world_(world),
      chunks_per_row_(chunks_of(world.grid.bounds()).width()),
      entries_(static_cast<std::size_t>(chunks_per_row_) * chunks_of(world.grid.bounds()).height()) {}

RunIndex::Entry& RunIndex::entry(Point cell) {
    const Point position = chunk_of(cell);
    std::unique_ptr<Entry>& found = entries_[position.y * chunks_per_row_ + position.x];
    if (!found) found = std::make_unique<Entry>();
    if (found->pass != pass_) refresh(*found, world_.grid.chunk(position));
    return *found;
}

void RunIndex::refresh(Entry& entry, const Chunk& chunk) const {
    const std::uint64_t revision = world_.grid.revision_of(chunk);
    if (entry.pass == 0 || entry.revision != revision) {
        entry.starts = run_starts(chunk.cells, world_.materials->bands());
        transpose(entry.starts);
    }
    entry.claimed.fill(0);
    entry.revision = revision;
    entry.pass = pass_;
}

bool RunIndex::continues_above(Point cell) const {
    const Grid& grid = world_.grid;
    const MaterialId id = grid.material(cell);
    if (cell.y <= 0 || cell.y >= grid.size().y || grid.material(cell + above) != id) return false;
    return !world_.materials->bands().is_loose(id) ||
           (grid.fall(cell) < fall::slowest) == (grid.fall(cell + above) < fall::slowest);
}

int RunIndex::top_of(Point cell) {
    for (;; --cell.y) {
        const Point local = within_chunk(cell);
        const Mask starts = entry(cell).starts[local.x] & bit_range(0, local.y);
        cell.y -= local.y;
        if (starts != 0) return cell.y + highest_bit(starts);
        if (!continues_above(cell)) return cell.y;
    }
}

int RunIndex::bottom_of(Point cell) {
    for (;;) {
        const Point local = within_chunk(cell);
        const Mask starts = entry(cell).starts[local.x] & ~bit_range(0, local.y);
        cell.y -= local.y;
        if (starts != 0) return cell.y + lowest_bit(starts) - 1;
        cell.y += chunk_size;
        if (!continues_above(cell)) return cell.y - 1;
    }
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
