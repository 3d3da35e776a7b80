#pragma once

#include "sim/liquid/advection/transport.hpp"
#include "sim/liquid/bodies/ghosts.hpp"

namespace scree::liquid {

/// Moves the atoms of the pools that move. Its three steps come in this order in each tick.
class Advection {
public:
    Advection(FluidAccess& world, Tiles& tiles, MacGrid& grid, const Pools& pools, const Flow& flow,
              Workers& workers)
        : world_(world),
          tiles_(tiles),
          grid_(grid),
          pools_(pools),
          flow_(flow),
          workers_(workers),
          buffer_(world.grid, grid) {}

    /// Forgets the last tick, so that the other steps do nothing until the next `prepare`.
    void clear() { buffer_.clear(); }
    /// Takes the projected flow. It comes before the bodies move.
    void prepare(std::span<const CoupledBody> bodies);
    /// It comes while the bodies that have moved are out of the grid.
    void move_atoms();
    /// Finds cells for the gas and the falling matter that the liquid has run into. It comes once the bodies
    /// are back, so that those stay on their own side of them.
    void place_displaced_atoms();

private:
    Leftovers shear_and_stack_all();
    std::vector<std::size_t> take_in_waiting(Leftovers& leftovers) const;
    void keep_waiting(std::span<const std::size_t> taken, std::span<const Leftovers::Atom> homeless);
    void for_each_page_apart(const std::function<void(Page&)>& job);
    void find_all_filled();
    void smooth_surfaces();

    FluidAccess& world_;
    Tiles& tiles_;
    MacGrid& grid_;
    const Pools& pools_;
    const Flow& flow_;
    Workers& workers_;
    ScratchBuffer buffer_;
    Transport transport_;
    std::vector<Ghost> ghosts_;
    std::vector<PlacedAtom> evicted_;
};

}  // namespace scree::liquid
