#pragma once

#include "cli/options.hpp"

namespace scree {

/// Hosts a world with no window, until its ticks have run or the program is asked to end.
void serve(const Options& options, const Opening& opening, const SharedCatalogue& materials);

/// Follows a room with no window, until it closes.
void join_headless(const Options& options);

}  // namespace scree
