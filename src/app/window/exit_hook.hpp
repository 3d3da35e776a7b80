#pragma once

#include <cstdlib>
#include <functional>
#include <utility>

namespace scree {

/// A scope guard that runs a function if the program exits during its lifetime. Xlib calls exit() when it loses
/// its server.
class ExitHook {
public:
    explicit ExitHook(std::function<void()> work) {
        pending() = std::move(work);
        static_cast<void>(std::atexit([] {
            if (pending()) std::exchange(pending(), nullptr)();
        }));
    }

    ~ExitHook() { pending() = nullptr; }
    ExitHook(const ExitHook&) = delete;
    ExitHook& operator=(const ExitHook&) = delete;

private:
    static std::function<void()>& pending() {
        static std::function<void()> work;
        return work;
    }
};

}  // namespace scree
