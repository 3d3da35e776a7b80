#pragma once

#include <string>

#include "cli/options.hpp"

namespace scree {

/// Times the benchmark scenes, and returns the figures as a table or as JSON. Throws if a scene's result on
/// one thread differs from that on more.
std::string run_benchmarks(const Options& options, const SharedCatalogue& materials);

}  // namespace scree
