#include "scree/base/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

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

    explicit Pool(int count)
        : limit(tbb::global_control::max_allowed_parallelism,
                std::max(count, tbb::info::default_concurrency())),
          arena(count) {}

    void run(std::size_t count, const std::function<void(std::size_t)>& job) {
        arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, job); });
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
