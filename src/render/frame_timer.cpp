#include "scree/render/frame_timer.hpp"

#include <array>
#include <utility>

#include "scree/platform/system.hpp"

namespace scree {

FrameTimer::FrameTimer() : queries_(platform::is_browser() ? nullptr : std::make_unique<Queries>()) {}

void FrameTimer::start() {
    cpu_start_ = std::chrono::steady_clock::now();
    if (queries_ && !pending_) glQueryCounter(queries_->start.id(), GL_TIMESTAMP);
}

std::optional<double> FrameTimer::stop() {
    const auto elapsed = [&] {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - cpu_start_).count();
    };
    if (!queries_) {
        // In WebGL, glFinish does not wait for the GPU, but reading a pixel does.
        std::array<GLubyte, 4> pixel{};
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
        return elapsed();
    }
    if (pending_) return collect();
    glQueryCounter(queries_->end.id(), GL_TIMESTAMP);
    pending_ = elapsed();
    return std::nullopt;
}

std::optional<double> FrameTimer::collect() {
    GLuint is_ready = 0;
    glGetQueryObjectuiv(queries_->end.id(), GL_QUERY_RESULT_AVAILABLE, &is_ready);
    if (is_ready == 0) return std::nullopt;
    GLint64 start = 0;
    GLint64 end = 0;
    glGetQueryObjecti64v(queries_->start.id(), GL_QUERY_RESULT, &start);
    glGetQueryObjecti64v(queries_->end.id(), GL_QUERY_RESULT, &end);
    // The GPU works while the CPU still sends commands, so the frame takes about the longer of the two times.
    const double gpu_seconds = std::chrono::duration<double>(std::chrono::nanoseconds(end - start)).count();
    return std::max(std::exchange(pending_, std::nullopt).value_or(0), gpu_seconds);
}

}  // namespace scree
