#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/folder.hpp"

namespace scree::test {

/// A child process. It is ended if it outlives this.
class Process {
public:
    /// `display` is all that it learns of any screen; empty means that there is none.
    explicit Process(const std::vector<std::string>& command, const std::string& display = "");
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// The exit status, or -1 if a signal ended it.
    int wait();
    /// Sends SIGTERM, and waits.
    int terminate();
    std::string data_path(const std::string& name) const { return folder_.path("data/" + name); }
    std::string output() const { return folder_.read("output"); }
    std::string errors() const { return folder_.read("errors"); }

private:
    Folder folder_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

/// Waits for what another process or thread brings about. Returns false if a minute passes without it.
bool eventually(const std::function<bool()>& condition);

}  // namespace scree::test
