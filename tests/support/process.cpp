#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <thread>

namespace scree::test {

Process::Process(const std::vector<std::string>& command, const std::string& display) {
    std::vector<std::string> words{"env",
                                   "-u",
                                   "WAYLAND_DISPLAY",
                                   "DISPLAY=" + display,
                                   "ALSOFT_DRIVERS=null",
                                   "XDG_DATA_HOME=" + folder_.path("data"),
                                   "XDG_CONFIG_HOME=" + folder_.path("config")};
    // Mesa leaks a little, from a library that it has unloaded by the time that leaks are counted.
    if (!display.empty() || std::ranges::count(command, "--look") > 0)
        words.emplace_back("ASAN_OPTIONS=detect_leaks=0");
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, folder_.write("output", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, folder_.write("errors", "").c_str(), O_WRONLY, 0);
    const int error = posix_spawnp(&id_, "env", &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw std::runtime_error("could not start " + command.front());
}

Process::~Process() {
    terminate();
}

int Process::terminate() {
    if (!status_) kill(id_, SIGTERM);
    return wait();
}

int Process::wait() {
    int status = 0;
    if (!status_ && waitpid(id_, &status, 0) == id_) status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return status_.value_or(-1);
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return true;
}

}  // namespace scree::test
