#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace scree {

/// The one parallel loop.
class Workers {
public:
    static constexpr int most_threads = 256;

    /// 0 threads means one for each core.
    explicit Workers(int threads);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    int threads() const { return threads_; }

    /// Calls `job` with each index below `count`, in any order, and returns when all are done.
    /// Fewer than `worth_sharing` jobs run on the calling thread, since handing them out would cost more.
    void for_each(std::size_t count, std::size_t worth_sharing, const std::function<void(std::size_t)>& job);

    /// Two jobs that do not depend on each other. All of their time counts as serial.
    void side_by_side(bool is_worth_sharing, const std::function<void()>& first,
                      const std::function<void()>& second);

    /// Wall time so far in loops that had enough jobs to share. The rest of a run is serial.
    double milliseconds_shared() const { return milliseconds_shared_; }

private:
    class Pool;

    int threads_;
    double milliseconds_shared_ = 0;
    std::unique_ptr<Pool> pool_;
};

}  // namespace scree
