#pragma once

#include "scree/world/material_table.hpp"

namespace scree {

Thermal thermal_figures(const Material& material);

}  // namespace scree
