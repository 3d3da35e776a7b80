#include "sim/liquid/runs.hpp"

namespace scree {

RunIndex::RunIndex(const World& world)
    : world_(world),
      chunks_per_row_(chunks_of(world.grid.bounds()).width()),
      entries_(static_cast<std::size_t>(chunks_per_row_) * chunks_of(world.grid.bounds()).height()) {}

RunIndex::Entry& RunIndex::refreshed(Point position) {
    std::unique_ptr<Entry>& found = entries_[position.y * chunks_per_row_ + position.x];
    if (!found) found = std::make_unique<Entry>();
    const Chunk& chunk = world_.grid.chunk(position);
    const Bands& bands = world_.materials->bands();
    const std::uint64_t revision = world_.grid.revision_of(chunk);
    if (found->pass == 0 || found->revision != revision) found->starts = run_starts(chunk.cells, bands);

    // Whether a run crosses a seam depends on the chunk above too, which may have changed on its own.
    const Mask at_seam =
        position.y == 0 ? all_bits : seam_starts(world_.grid.chunk(position + above).cells, chunk.cells, bands);
    for (int x = 0; x < chunk_size; ++x) found->starts[x] = (found->starts[x] & ~bit(0)) | ((at_seam >> x) & 1);
    found->claimed.fill(0);
    found->revision = revision;
    found->pass = pass_;
    return *found;
}

}  // namespace scree
