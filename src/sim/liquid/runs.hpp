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

    int top_of(Point cell);
    int bottom_of(Point cell);

    /// The number given to the run with this top cell in this pass, or -1.
    int claim_on(Point top);
    void claim(Point top, int number);

private:
    struct Entry {
        MaskSquare starts{};      ///< for each column, the rows that differ from the one above, but for row 0
        Mask starts_at_seam = 0;  ///< the columns in which row 0 does
        MaskSquare claimed{};     ///< for each column
        std::unique_ptr<std::array<int, chunk_area>> numbers;
        std::uint64_t revision = 0;
        std::uint64_t pass = 0;
    };

    Entry& entry(Point cell) {
        const Point position = chunk_of(cell);
        Entry* known = entries_[position.y * chunks_per_row_ + position.x].get();
        return known != nullptr && known->pass == pass_ ? *known : refreshed(position);
    }
    Entry& refreshed(Point position);
    void refresh(Entry& entry, Point position) const;

    const World& world_;
    int chunks_per_row_;
    std::vector<std::unique_ptr<Entry>> entries_;
    std::uint64_t pass_ = 0;
};

/// For each row of a chunk, the cells that start a run. Row 0 is left empty.
MaskSquare run_starts(const Cells& cells, const Bands& bands);

/// The same for its row 0.
Mask seam_starts(const Cells& upper, const Cells& cells, const Bands& bands);

struct StillLiquid {
    MaskSquare cells{};     ///< awake, and not falling
    MaskSquare surfaces{};  ///< those of them with air above
    int sinking = 0;        ///< how many atoms of any kind are changing places by weight
};

StillLiquid find_still_liquid(const Chunk& chunk, const Cells& upper, const Bands& bands);

}  // namespace scree
