#pragma once

#include <algorithm>

#include "scree/base/workers.hpp"

namespace scree {

constexpr std::size_t count_batches(std::size_t count, std::size_t batch_size) {
    return (count + batch_size - 1) / batch_size;
}

/// A parallel loop over items that are too small to be a job each. It calls `job(first, end)` for batches of
/// the indices below `count`. The batches do not depend on the number of threads.
void for_each_batch(Workers& workers, std::size_t count, std::size_t batch_size, const auto& job) {
    constexpr std::size_t batches_worth_sharing = 6;
    workers.for_each(count_batches(count, batch_size), batches_worth_sharing, [&](std::size_t batch) {
        job(batch * batch_size, std::min(count, (batch + 1) * batch_size));
    });
}

}  // namespace scree
