#pragma once

// Compares the stresses of a solved model with the strengths of its materials.

#include <functional>
#include <vector>

#include "scree/stress/stress.hpp"
#include "scree/world/air.hpp"
#include "stress/model.hpp"

namespace scree::stress {

/// The kPa in a stress of one cell of water.
inline constexpr double kilopascals_per_cell = double{kilopascals_per_unit} * gravity;

/// The greatest principal stresses, in cells of water. Both are positive.
struct PrincipalStresses {
    double tension = 0;
    double compression = 0;
};

/// The principal stresses where the section ends beside the cell `index`, from Mohr's circle.
PrincipalStresses stresses_at_end(const Section& section, const Traction& traction, int index);

/// Calls `visit` with each section whose stress is known, and with an element that it cuts or bounds.
///
/// The interfaces get their stress from their springs. A neck inside a block has no interface, but all the
/// forces on its element are known after the solve, so statics gives the stress on any line that cuts right
/// through.
void for_each_section(const Model& model,
                      const std::function<void(int, const Section&, const Traction&)>& visit);

/// The most heavily used section of each element, by the element's index. With `is_cold`, heat weakens nothing.
std::vector<Overload> worst_sections(const Model& model, bool is_cold);

}  // namespace scree::stress
