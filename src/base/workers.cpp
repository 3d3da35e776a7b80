#include "scree/base/workers.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "scree/platform/system.hpp"

namespace scree {

using Clock = std::chrono::steady_clock;

/// The helper threads. Any thread may claim any job, and the calling thread works too. So a helper that is slow
/// to wake, or has no core, does not delay the loop.
class Workers::Pool {
public:
    explicit Pool(int threads) : ranges_(threads) {
        for (std::size_t own = 1; own < ranges_.size(); ++own)
            helpers_.emplace_back([this, own] { help(own); });
    }

    ~Pool() {
        is_over_ = true;
        ++round_;
        wake_all();
        for (std::thread& helper : helpers_) helper.join();
    }
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    void run(std::size_t count, const std::function<void(std::size_t)>& job) {
        count_ = count;
        job_ = &job;
        for (auto& range : ranges_) {
            range.claimed.store(0, std::memory_order_relaxed);
            range.stolen.store(0, std::memory_order_relaxed);
        }
        is_open_ = true;
        ++round_;
        // Loops that follow one another closely count as one.
        if (const auto now = Clock::now(); asleep_ == 0 || opened_ > now || now - closed_ > shortest_spin)
            opened_ = now;
        work(0);
        is_open_ = false;
        closed_ = Clock::now();
        while (at_work_ > 0) std::this_thread::yield();
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

private:
    /// An idle helper spins before it sleeps, since waking a thread takes about `shortest_spin`. It may spin
    /// for longer by twice the time that it has worked, which carries it through the serial parts of a heavy
    /// tick and wastes little after a light one.
    static constexpr std::chrono::microseconds shortest_spin{300};
    static constexpr std::chrono::microseconds longest_spin{3000};
    /// How long a loop must have run before the caller wakes the sleeping helpers, which it does between jobs.
    /// A world with little to do therefore never pays for waking them.
    static constexpr std::chrono::microseconds wake_delay{40};

    struct alignas(64) JobRange {
        std::atomic<std::size_t> claimed;  ///< The jobs that any thread has taken.
        std::atomic<std::size_t> stolen;   ///< Those of them that were not taken by the range's own thread.
    };

    std::size_t start_of(std::size_t range) const { return count_ * range / ranges_.size(); }

    /// Runs jobs until none is left. The indices are divided into one range for each thread. A thread starts
    /// with the same range in every loop, since that part of the world is still in its cache. It then steals
    /// jobs from the far ends of the other ranges, so that it mostly gets the same ones again too.
    void work(std::size_t own) try {
        for (std::size_t step = 0; step < ranges_.size(); ++step) {
            const std::size_t number = (own + step) % ranges_.size();
            const std::size_t first = start_of(number);
            const std::size_t end = start_of(number + 1);
            JobRange& range = ranges_[number];
            for (std::size_t next = first; range.claimed++ < end - first; ++next) {
                (*job_)(step == 0 ? next : end - ++range.stolen);
                if (own == 0) wake_helpers_if_slow();
            }
        }
    } catch (...) {
        const std::scoped_lock lock(lock_);
        failure_ = std::current_exception();
    }

    void wake_all() {
        const std::scoped_lock lock(lock_);
        wake_signal_.notify_all();
    }

    void wake_helpers_if_slow() {
        if (asleep_ == 0 || Clock::now() - opened_ < wake_delay) return;
        opened_ = Clock::time_point::max();
        wake_all();
    }

    void await_round_after(std::uint32_t seen, Clock::time_point end_of_spin) {
        while (round_ == seen && Clock::now() < end_of_spin) std::this_thread::yield();
        if (round_ != seen) return;
        std::unique_lock lock(lock_);
        ++asleep_;
        wake_signal_.wait(lock, [&] { return round_ != seen; });
        --asleep_;
    }

    void help(std::size_t own) {
        Clock::time_point end_of_spin;
        for (std::uint32_t seen = round_; !is_over_; seen = round_) {
            const auto start = Clock::now();
            ++at_work_;
            if (is_open_) work(own);
            --at_work_;
            const auto end = Clock::now();
            end_of_spin = std::clamp(std::max(end_of_spin, start) + 3 * (end - start), end + shortest_spin,
                                     end + longest_spin);
            await_round_after(seen, end_of_spin);
        }
    }

    std::vector<JobRange> ranges_;
    std::size_t count_ = 0;
    const std::function<void(std::size_t)>* job_ = nullptr;
    /// When the current run of loops began, or the far future once the helpers have been woken for this loop.
    Clock::time_point opened_;
    Clock::time_point closed_;  ///< when the last loop ended
    std::exception_ptr failure_;
    std::atomic<bool> is_open_ = false;
    std::atomic<bool> is_over_ = false;
    std::atomic<std::uint32_t> round_ = 0;
    std::atomic<int> at_work_ = 0;
    std::atomic<int> asleep_ = 0;
    std::mutex lock_;
    std::condition_variable wake_signal_;
    std::vector<std::thread> helpers_;
};

Workers::Workers(int threads)
    : threads_(threads > 0 ? threads : std::clamp(platform::core_count(), 1, most_threads)) {}

Workers::~Workers() = default;

void Workers::for_each(std::size_t count, std::size_t worth_sharing,
                       const std::function<void(std::size_t)>& job) {
    const auto run_here = [&] {
        for (std::size_t index = 0; index < count; ++index) job(index);
    };
    if (count < worth_sharing) return run_here();
    // The pool is created on first use. New threads inherit the signal mask, so they must not start before the
    // window has blocked the signals that ask it to quit.
    if (threads_ > 1 && !pool_) pool_ = std::make_unique<Pool>(threads_);
    const auto start = Clock::now();
    pool_ ? pool_->run(count, job) : run_here();
    milliseconds_shared_ += std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

}  // namespace scree
