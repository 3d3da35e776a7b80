#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace scree {

/// A thread pool with a parallel for loop, which is how the engine shares its work among threads.
class Workers {
public:
    static constexpr int most_threads = 256;

    /// `threads` counts the calling thread too. A value of 0 means one thread for each core.
    explicit Workers(int threads);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    int threads() const { return threads_; }

    /// Calls `job` with each index below `count`, in any order, and returns when all are done.
    /// Fewer than `worth_sharing` jobs run on the calling thread, since handing them out would cost more.
    void for_each(std::size_t count, std::size_t worth_sharing, const std::function<void(std::size_t)>& job);

    /// Returns the wall time spent so far in loops that had enough jobs to share. The rest of a run is serial.
    double milliseconds_shared() const { return milliseconds_shared_; }

private:
    class Pool;

    int threads_;
    double milliseconds_shared_ = 0;
    std::unique_ptr<Pool> pool_;
};

}  // namespace scree
