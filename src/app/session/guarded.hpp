#pragma once

#include <chrono>
#include <functional>
#include <utility>

#include "scree/base/background.hpp"

namespace scree {

/// A value that another thread may be working on. Whatever reaches for it meanwhile waits for that to end, so
/// no code can see it half changed.
template <class Value>
class Guarded {
public:
    struct Task {
        std::function<void(Value&)> work;
        /// On the owner's thread, before anything else gets to see the value.
        std::function<void()> then = [] {};
    };

    explicit Guarded(auto&&... arguments) : value_(std::forward<decltype(arguments)>(arguments)...) {}

    Value* operator->() {
        wait();
        return &value_;
    }
    const Value* operator->() const {
        wait();
        return &value_;
    }

    /// From the start of the work until something has waited for it.
    bool is_busy() const { return work_.valid(); }

    void run(const Task& task) {
        wait();
        task.work(value_);
        task.then();
    }

    /// On another thread. Returns when it is done, and calls `while_waiting` at each `interval` until then.
    void run(const Task& task, std::chrono::milliseconds interval, const std::function<void()>& while_waiting) {
        wait();
        then_ = task.then;
        work_ = in_background([this, work = task.work] { work(value_); });
        for (auto next = Clock::now() + interval;
             is_busy() && work_.wait_until(next) != std::future_status::ready;) {
            next = Clock::now() + interval;
            while_waiting();
        }
        wait();
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

private:
    using Clock = std::chrono::steady_clock;

    /// A failure is kept for `run`, since whatever happens to wait would take it for its own.
    void wait() const try {
        if (!is_busy()) return;
        work_.get();
        then_();
    } catch (...) {
        failure_ = std::current_exception();
    }

    Value value_;
    std::function<void()> then_;
    mutable std::exception_ptr failure_;
    mutable std::future<void> work_;
};

}  // namespace scree
