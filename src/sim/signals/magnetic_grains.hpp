#pragma once

#include <set>
#include <span>

#include "scree/sim/access.hpp"
#include "sim/signals/magnetic_field.hpp"

namespace scree::signals {

/// The pull of magnets on grains of magnetic powder.
///
/// A grain whose pull exceeds its weight is marked as `held_by_magnet`, and then gravity leaves it alone. It
/// moves from cell to cell, always to one where the pull is stronger. So it must come to rest, and then it
/// sleeps like any other grain. The mark is removed when the pull is gone.
class MagneticGrains {
public:
    void update(SignalAccess& world, std::span<Chunk* const> awake, std::span<const LiveMagnet> magnets);

private:
    void find_held(const Matter& matter, std::span<Chunk* const> awake);
    bool may_have_work(const Grid& grid, std::span<const LiveMagnet> magnets) const;
    std::vector<Point> candidates(const Grid& grid, std::span<const LiveMagnet> magnets) const;

    // These follow from the world, so they are not saved.
    std::shared_ptr<const MaterialTable> materials_;
    MaterialSet powders_;                        ///< the magnetic powders
    std::set<std::pair<int, int>> held_chunks_;  ///< the chunks that have held grains
};

}  // namespace scree::signals
