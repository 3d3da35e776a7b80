#pragma once

#include <memory>
#include <vector>

#include "scree/world/world.hpp"

namespace scree {

/// Sees each column of the grid as runs: stretches of one material that is all falling or all not.
/// A chunk's runs are worked out when first asked for, and kept while it sleeps.
class RunIndex {
public:
    explicit RunIndex(const World& world);

    /// Forgets all claims, and whatever has changed since the last pass.
    void begin_pass() { ++pass_; }

    int top_of(Point cell) {
        const Point local = within_chunk(cell);
        Mask starts = entry(cell).starts[local.x] & bit_range(0, local.y);
        for (cell.y -= local.y; starts == 0; starts = entry(cell).starts[local.x]) cell.y -= chunk_size;
        return cell.y + highest_bit(starts);
    }

    int bottom_of(Point cell) {
        const Point local = within_chunk(cell);
        Mask starts = entry(cell).starts[local.x] & ~bit_range(0, local.y);
        for (cell.y -= local.y; starts == 0; starts = entry(cell).starts[local.x])
            if ((cell.y += chunk_size) >= world_.grid.size().y) return cell.y - 1;
        return cell.y + lowest_bit(starts) - 1;
    }

    /// The cells that have been claimed in this pass, in the column of a chunk that holds `cell`.
    Mask claims_around(Point cell) { return entry(cell).claimed[within_chunk(cell).x]; }
    bool is_claimed(Point cell) { return has_bit(claims_around(cell), within_chunk(cell).y); }

    void claim(Point top, int bottom) {
        for (Point cell = top; cell.y <= bottom; cell.y = (cell.y | last_in_chunk) + 1)
            entry(cell).claimed[within_chunk(cell).x] |= bits_within_chunk(cell.y, bottom);
    }

private:
    /// The masks have a word for each column.
    struct Entry {
        MaskSquare starts{};  ///< the cells that differ from the one above
        MaskSquare claimed{};
        std::uint64_t revision = 0;
        std::uint64_t pass = 0;
    };

    Entry& entry(Point cell) {
        const Point position = chunk_of(cell);
        Entry* known = entries_[position.y * chunks_per_row_ + position.x].get();
        return known != nullptr && known->pass == pass_ ? *known : refreshed(position);
    }

    Entry& refreshed(Point position);

    const World& world_;
    int chunks_per_row_;
    std::vector<std::unique_ptr<Entry>> entries_;
    std::uint64_t pass_ = 0;
};

/// For each column of a chunk, the cells that start a run. Row 0 is left empty.
MaskSquare run_starts(const Cells& cells, const Bands& bands);

/// The columns in which its row 0 starts one.
Mask seam_starts(const Cells& upper, const Cells& cells, const Bands& bands);

/// For each column of a chunk, the cells to look for pools from: awake liquid at a top or a bank, since only
/// a change there can put a pool out of level. In an emulsion all but the open surface is dirty, to wait.
MaskSquare find_seeds(Grid& grid, Chunk& chunk, const Bands& bands);

}  // namespace scree
