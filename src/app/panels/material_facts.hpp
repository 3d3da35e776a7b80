#pragma once

#include <string>
#include <vector>

#include "scree/world/material_table.hpp"

namespace scree {

/// What a material does and reacts with, in short sentences that are made from its data.
std::vector<std::string> facts_about(MaterialId id, const MaterialTable& materials);

}  // namespace scree
