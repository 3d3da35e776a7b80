#pragma once

#include <sys/resource.h>

#include <csignal>
#include <iostream>

namespace scree::test {

/// While this lives, the process can write no file past its first bytes, as on a disk that fills up.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes = 200) : old_handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &old_limit_);
        const rlimit limit{bytes, old_limit_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }

    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &old_limit_);
        static_cast<void>(std::signal(SIGXFSZ, old_handler_));
        // Standard error may be a file too.
        std::cerr.clear();
    }

    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    rlimit old_limit_{};
    void (*old_handler_)(int);
};

}  // namespace scree::test
