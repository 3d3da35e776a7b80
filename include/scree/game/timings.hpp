#pragma once

// The phases of a tick, and the time that each has taken.

#include <array>
#include <chrono>
#include <cstdint>
#include <string_view>

namespace scree {

enum class Phase : std::uint8_t {
    Wake,
    Conduct,
    Fall,
    Checkerboard,
    Slump,
    Blasts,
    Particles,
    ReadBack,
    Ground,
    Pressure,
    Level,
    Box2D,
    Rasterize,
    Flow,
    Stress,
    Air,
    Signals,
    Scripts,
    Rules,
    Gpu,
    Commands
};

/// The names that reports give the phases, in the order of `Phase`.
inline constexpr auto phase_names = std::to_array<std::string_view>(
    {"wake",      "heat",   "fall",     "checkerboard", "slump", "blasts", "particles",
     "read_back", "ground", "pressure", "level",        "box2d", "stamp",  "flow",
     "stress",    "air",    "signals",  "scripts",      "rules", "gpu",    "commands"});

/// Wall time spent in each phase since the run began.
struct Timings {
    std::array<double, phase_names.size()> milliseconds{};

    template <class Work>
    void measure(Phase phase, Work work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
        milliseconds[static_cast<std::size_t>(phase)] += taken.count();
    }

    double total() const {
        double sum = 0;
        for (const double each : milliseconds) sum += each;
        return sum;
    }
};

}  // namespace scree
