#pragma once

#include <string>
#include <vector>

#include "scree/game/scene.hpp"

namespace scree {

/// A scene to time, and for how many ticks. The untimed ticks are run first.
struct Benchmark {
    std::string name;
    Scene scene;
    int ticks = 0;
    int untimed_ticks = 0;
    bool is_for_gpu = false;  ///< If true, a benchmark of the CPU engine runs it only when it is named.
};

std::vector<Benchmark> benchmarks();

}  // namespace scree
