#pragma once

#include <string>
#include <vector>

#include "scree/game/scene.hpp"

namespace scree::test {

/// Materials that neither react with one another nor fade.
inline const std::vector<std::string> inert_materials{"sand",    "gravel",  "rock",          "sawdust",
                                                      "water",   "water",   "oil",           "alcohol",
                                                      "mercury", "methane", "carbon_dioxide"};

/// How many seeds a property test tries. SCREE_SEEDS asks for a longer search than the usual.
int seeds(int usual);

Shape random_shape(Random& random, Point size);

/// Walls, vessels and heaps of `materials`, in a world of a few chunks.
Scene random_scene(std::uint64_t seed, const std::vector<std::string>& materials);

std::vector<std::string> every_material();

}  // namespace scree::test
