#pragma once

// A parallel loop over bodies.

#include <algorithm>
#include <cstdint>

#include "scree/base/workers.hpp"
#include "scree/world/body.hpp"

namespace scree {

/// Fewer bodies than this are not worth a second thread.
inline constexpr std::size_t bodies_worth_sharing = 32;

/// Calls `job` with the index of each body. A sleeping body's job is so short that only awake bodies count
/// toward using threads.
inline void for_each_body(const std::vector<Body>& bodies, Workers& workers,
                          const std::function<void(std::size_t)>& job) {
    const auto awake = static_cast<std::size_t>(std::ranges::count_if(bodies, &Body::awake));
    workers.for_each(bodies.size(), awake < bodies_worth_sharing ? SIZE_MAX : 0, job);
}

}  // namespace scree
