#pragma once

#include <cstdint>

#include "scree/base/random.hpp"

namespace scree {

/// A world's time and its seed, which together seed every random number of a tick.
struct Clock {
    std::uint64_t seed = 1;
    std::int64_t tick = 0;

    Random random() const { return Random::for_tick(seed, tick); }
};

}  // namespace scree
