#pragma once

#include <algorithm>
#include <array>
#include <csignal>

namespace scree {

/// Holds back the signals that ask a program to end, so that the window can save before it goes. It has to be
/// made before any other thread is, since threads inherit what they block.
class QuitSignals {
public:
    QuitSignals() {
        sigset_t blocked;
        sigemptyset(&blocked);
        for (const int signal : signals) {
            // One that is ignored, as under nohup, would count as having come if it were held back.
            struct sigaction inherited{};
            sigaction(signal, nullptr, &inherited);
            if (inherited.sa_handler != SIG_IGN) sigaddset(&blocked, signal);
        }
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
