#pragma once

#include <chrono>
#include <map>
#include <string_view>

namespace scree {

/// The time that each render pass has taken, for benchmarks. Measuring waits for OpenGL after every pass, so
/// the window does not use it.
class PassTimes {
public:
    /// Starts the clock for the next pass.
    void restart();
    /// Adds the time since the last call, or since `restart`, to a pass.
    void charge(std::string_view pass);

    const std::map<std::string_view, double>& milliseconds() const { return milliseconds_; }

private:
    std::map<std::string_view, double> milliseconds_;
    std::chrono::steady_clock::time_point last_;
};

}  // namespace scree
