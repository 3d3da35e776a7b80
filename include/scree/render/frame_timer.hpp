#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "scree/render/gl.hpp"

namespace scree {

/// A stopwatch for the drawing of a frame, on both the CPU and the GPU.
///
/// It asks the GPU with timestamp queries, and reads them some frames later. Waiting with glFinish would also
/// count a wait for the display. WebGL has no such queries, but there the wait does not include the display.
class FrameTimer {
public:
    FrameTimer();

    void start();
    /// Returns the seconds that this frame or an earlier one took, if a measurement has come in.
    std::optional<double> stop();

private:
    std::optional<double> collect();

    struct Queries {
        gl::Object start{glGenQueries, glDeleteQueries};
        gl::Object end{glGenQueries, glDeleteQueries};
    };

    std::unique_ptr<Queries> queries_;  ///< It is null in a browser.
    std::chrono::steady_clock::time_point cpu_start_;
    /// The CPU's time for the frame whose queries are under way. No other frame is timed until they are read.
    std::optional<double> pending_;
};

}  // namespace scree
