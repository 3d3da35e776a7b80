#pragma once

#include <span>
#include <vector>

#include "sim/liquid/basin.hpp"
#include "sim/liquid/shallow_water.hpp"

namespace scree {

/// Runs waves along basins. The equations say how deep each column should now be, and atoms go from the
/// tops of the columns that are too deep to the tops of those that are too shallow.
class Waves {
public:
    /// `currents` are last tick's, sorted by column.
    explicit Waves(std::span<const Current> currents) : old_currents_(currents) {
        new_currents_.reserve(currents.size() + currents.size() / 4);
    }

    void run(Mover& mover, Basin& basin);

    /// Those of every basin that is still in motion, sorted by column.
    std::vector<Current> take_currents();

private:
    void lay_out(const Mover& mover, const Basin& basin);
    void resume_currents(const Basin& basin, MaterialId liquid);
    /// Returns how many it moved.
    int shift_atoms(Mover& mover, Basin& basin);
    bool spill(Mover& mover, const Basin& basin, std::size_t index, Point from);
    bool heap(Mover& mover, Basin& basin, std::size_t index, Point from);
    void let_go(std::size_t index);
    void keep_currents(const Basin& basin, MaterialId liquid);

    std::span<const Current> old_currents_;
    std::vector<Current> new_currents_;
    ShallowWater water_;
    std::vector<int> wanted_;
};

}  // namespace scree
