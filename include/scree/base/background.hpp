#pragma once

#include <future>

#include "scree/platform/system.hpp"

namespace scree {

/// On a thread of its own, or in a browser at once.
template <class Work>
auto in_background(Work work) {
    auto result =
        std::async(platform::is_browser() ? std::launch::deferred : std::launch::async, std::move(work));
    if (platform::is_browser()) result.wait();
    return result;
}

}  // namespace scree
