#pragma once

#include <functional>

#include "cli/bench_scenes.hpp"
#include "scree/base/random.hpp"

namespace scree {

/// Searches for the slowest screens that a player can spray. A screen is 612 x 384 cells of a few materials,
/// which may be hot, may be parted by a lattice, and may have crates among them.
///
/// Two thirds of the `tries` are random screens, and each of the rest changes one of the slowest so far. `cost`
/// times a screen. The result has the slowest first, and their names say how to draw them.
std::vector<Benchmark> find_slowest_screens(const Catalogue& catalogue, Random random, int tries,
                                            const std::function<double(const Benchmark&)>& cost);

}  // namespace scree
