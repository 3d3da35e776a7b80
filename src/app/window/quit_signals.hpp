#pragma once

#include <algorithm>
#include <array>
#include <csignal>

namespace scree {

/// Holds back SIGTERM and SIGINT, so that the window can save before it goes. It has to be made before any
/// other thread is, since threads inherit what they block.
class QuitSignals {
public:
    QuitSignals() {
        sigset_t blocked;
        sigemptyset(&blocked);
        for (const int signal : signals) sigaddset(&blocked, signal);
        pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
    }

    static bool have_come() {
        sigset_t pending;
        sigpending(&pending);
        return std::ranges::any_of(signals, [&](int signal) { return sigismember(&pending, signal) == 1; });
    }

private:
    static constexpr std::array signals{SIGTERM, SIGINT, SIGHUP};
};

}  // namespace scree
