#include "scree/base/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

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
    if (pool_ && count >= worth_sharing) {
        pool_->run(count, job);
        return;
    }
    for (std::size_t index = 0; index < count; ++index) job(index);
}

}  // namespace scree
