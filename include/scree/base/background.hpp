#pragma once

#include <future>

#include "scree/platform/system.hpp"

namespace scree {

/// Runs `work` on a thread of its own, and returns a future of its result. In a browser, where the main thread
/// may not wait for another, the work is done before this returns.
template <class Work>
auto in_background(Work work) {
    auto result =
        std::async(platform::is_browser() ? std::launch::deferred : std::launch::async, std::move(work));
    if (platform::is_browser()) result.wait();
    return result;
}

}  // namespace scree
