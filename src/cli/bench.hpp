#pragma once

#include <memory>
#include <string>

#include "scree/world/material_table.hpp"

namespace scree {

/// Times the benchmark scenes, and returns the figures as a table or as JSON. Throws if a scene's result on
/// one thread differs from that on `threads`.
std::string run_benchmarks(const std::shared_ptr<const MaterialTable>& materials, int threads, bool as_json,
                           const std::vector<std::string>& names);

}  // namespace scree
