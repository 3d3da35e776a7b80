#include "scree/base/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

namespace scree {

#ifdef SCREE_PLAIN_THREADS

// ThreadSanitizer cannot see the synchronisation inside a prebuilt oneTBB, so its build uses plain threads.
struct Workers::Pool {
    std::size_t threads;

    explicit Pool(int count) : threads(count) {}

    void run(std::size_t count, const std::function<void(std::size_t)>& job) const {
        std::vector<std::jthread> team;
        for (std::size_t first = 0; first < std::min(threads, count); ++first) {
            team.emplace_back([&, first] {
                for (std::size_t index = first; index < count; index += threads) job(index);
            });
        }
    }
};

#else

struct Workers::Pool {
    tbb::global_control limit;  // without it, oneTBB refuses more threads than cores
    tbb::task_arena arena;

    struct alignas(64) Share {
        std::atomic<std::size_t> next;
    };
    std::vector<Share> shares;

    explicit Pool(int count)
        : limit(tbb::global_control::max_allowed_parallelism,
                std::max(count, tbb::info::default_concurrency())),
          arena(count),
          shares(count) {}

    void run(std::size_t count, const std::function<void(std::size_t)>& job) {
        // A thread starts on the same share of the world in every loop, which is still in its cache. When that
        // is done it helps with the others.
        const std::size_t threads = shares.size();
        for (std::size_t share = 0; share < threads; ++share) shares[share].next = count * share / threads;
        const auto work = [&](std::size_t own) {
            for (std::size_t step = 0; step < threads; ++step) {
                const std::size_t share = (own + step) % threads;
                const std::size_t end = count * (share + 1) / threads;
                while (true) {
                    const std::size_t index = shares[share].next.fetch_add(1, std::memory_order_relaxed);
                    if (index >= end) break;
                    job(index);
                }
            }
        };
        arena.execute([&] { tbb::parallel_for(std::size_t{0}, threads, work, tbb::static_partitioner()); });
    }
};

#endif

Workers::Workers(int threads)
    : threads_(threads > 0 ? threads : tbb::info::default_concurrency()),
      pool_(threads_ > 1 ? std::make_unique<Pool>(threads_) : nullptr) {}

Workers::~Workers() = default;

void Workers::for_each(std::size_t count, std::size_t worth_sharing,
                       const std::function<void(std::size_t)>& job) {
    const auto run_here = [&] {
        for (std::size_t index = 0; index < count; ++index) job(index);
    };
    if (count < worth_sharing) return run_here();
    const auto start = std::chrono::steady_clock::now();
    pool_ ? pool_->run(count, job) : run_here();
    milliseconds_shared_ +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace scree
