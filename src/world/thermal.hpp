#pragma once

#include "scree/world/materials/material_table.hpp"

namespace scree {

/// Converts a material's thermal properties to the fixed-point values that conduction uses.
Thermal thermal_figures(const Material& material);

}  // namespace scree
