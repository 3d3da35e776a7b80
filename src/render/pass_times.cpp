#include "scree/render/pass_times.hpp"

#include <glad/gl.h>

namespace scree {

void PassTimes::restart() {
    glFinish();
    last_ = std::chrono::steady_clock::now();
}

void PassTimes::charge(std::string_view pass) {
    const auto start = last_;
    restart();
    milliseconds_[pass] += std::chrono::duration<double, std::milli>(last_ - start).count();
}

}  // namespace scree
