#pragma once

#include <string>
#include <vector>

#include "scree/game/scene.hpp"

namespace scree {

struct Benchmark {
    std::string name;
    Scene scene;
    int ticks = 0;
    int untimed_ticks = 0;
    bool is_for_gpu = false;  ///< the CPU engine alone runs it only by name  ///< run first
};

std::vector<Benchmark> benchmarks();

}  // namespace scree
