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

    void work_on(const std::function<void(Value&)>& work) {
        wait();
        work(value_);
    }

    /// On another thread. Returns when `work` is done, and calls `meanwhile` at each `interval` until then.
    void work_on(const std::function<void(Value&)>& work, std::chrono::milliseconds interval,
                 const std::function<void()>& meanwhile) {
        wait();
        work_ = in_background([this, work] { work(value_); });
        for (auto next = Clock::now() + interval; is_busy() && work_.wait_until(next) != std::future_status::ready;) {
            next = Clock::now() + interval;
            meanwhile();
        }
        wait();
    }

private:
    using Clock = std::chrono::steady_clock;

    void wait() const {
        if (is_busy()) work_.get();
    }

    Value value_;
    mutable std::future<void> work_;
};

}  // namespace scree
