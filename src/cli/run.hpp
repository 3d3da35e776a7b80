#pragma once

#include "cli/options.hpp"

namespace scree {

/// `scree run`: simulates without a window, and writes what was asked for.
void run_headless(const Options& options, const Opening& opening, const SharedCatalogue& materials);

}  // namespace scree
