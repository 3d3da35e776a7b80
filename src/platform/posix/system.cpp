#include "scree/platform/system.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

namespace scree::platform {
namespace {

constexpr std::array quit_signals{SIGTERM, SIGINT, SIGHUP};

/// Returns Scree's folder within a base directory, by the XDG Base Directory Specification.
std::filesystem::path folder_from(const char* variable, const char* under_home) {
    const char* chosen = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets any
    if (chosen != nullptr && chosen[0] == '/') return std::filesystem::path(chosen) / "scree";
    return home_folder() / under_home / "scree";
}

}  // namespace

bool is_browser() {
    return false;
}

int core_count() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0
               ? CPU_COUNT(&allowed)
               : static_cast<int>(std::thread::hardware_concurrency());
}

bool has_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

double peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

std::filesystem::path config_folder() {
    return folder_from("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path data_folder() {
    return folder_from("XDG_DATA_HOME", ".local/share");
}

std::filesystem::path home_folder() {
    const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): nothing sets any
    return home != nullptr ? home : ".";
}

std::filesystem::path program_folder() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

void note_changed_files() {}

std::FILE* open_to_write(const std::filesystem::path& path) {
    return std::fopen(path.c_str(), "wb");
}

bool sync(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

bool rename_over(const std::filesystem::path& from, const std::filesystem::path& to) {
    if (std::rename(from.c_str(), to.c_str()) != 0) return false;
    // A rename is durable only once its folder is synced too. Some file systems refuse that and do not need it,
    // so a failure is ignored.
    if (const int folder = open(to.parent_path().c_str(), O_RDONLY); folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}

int process_id() {
    return getpid();
}

bool has_ended(int process) {
    return kill(process, 0) != 0 && errno == ESRCH;
}

FileLock::FileLock(const std::filesystem::path& path)
    : handle_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666)),
      was_refused_(handle_ >= 0 && flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) != 0 &&
                   errno == EWOULDBLOCK) {}

FileLock::~FileLock() {
    if (handle_ >= 0) close(static_cast<int>(handle_));
}

void hold_requests_to_quit() {
    sigset_t blocked;
    sigemptyset(&blocked);
    for (const int signal : quit_signals) {
        // A signal that is ignored, as under nohup, is not blocked. If it were, it would become pending and
        // count as a request to quit.
        struct sigaction inherited{};
        sigaction(signal, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) sigaddset(&blocked, signal);
    }
    pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
}

bool is_asked_to_quit() {
    sigset_t pending;
    sigpending(&pending);
    return std::ranges::any_of(quit_signals, [&](int signal) { return sigismember(&pending, signal) == 1; });
}

}  // namespace scree::platform
