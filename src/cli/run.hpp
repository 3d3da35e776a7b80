#pragma once

#include "cli/options.hpp"

namespace scree {

/// Throws std::runtime_error if there is a GPU engine and it has failed.
void require_working(std::optional<gpu::Engine>& engine);

/// `scree run`: simulates without a window, and writes what was asked for.
void run_headless(const Options& options, const Opening& opening, const SharedCatalogue& materials);

}  // namespace scree
