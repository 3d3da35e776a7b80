#pragma once

#include <chrono>
#include <functional>
#include <utility>

#include "scree/base/background.hpp"

namespace scree {

/// A value that a background task may be working on. Every access waits for the task to end, so no code can see
/// the value half changed.
template <class Value>
class Guarded {
public:
    struct Task {
        std::function<void(Value&)> work;
        /// Runs on the owner's thread after `work`, before any other code sees the value.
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

    /// Whether a background task has started, and nothing has waited for it yet.
    bool is_busy() const { return work_.valid(); }

    /// Runs a task on the calling thread.
    void run(const Task& task) {
        wait();
        task.work(value_);
        task.then();
    }

    /// Runs a task on another thread, and returns when it is done. Until then it calls `while_waiting` once in
    /// each `interval`.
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

    /// Waits for the task. An exception from the task is saved for `run` to throw, because the code that
    /// happens to wait here is not its cause.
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
