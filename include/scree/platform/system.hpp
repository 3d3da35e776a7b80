#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>

/// All that differs from one system to the next. Each has a folder in src/platform.
namespace scree::platform {

/// In a browser, OpenGL is WebGL 2, and the main thread may not wait for another.
bool is_browser();
int core_count();
/// Whether standard error goes to a terminal.
bool has_terminal();
/// Of the whole process so far.
double peak_megabytes();

/// Where the player's files go.
std::filesystem::path config_folder();
std::filesystem::path data_folder();
/// Where the player keeps files of their own, to start a choice of folder from.
std::filesystem::path home_folder();
/// To be called after a file is written, moved or removed. A browser then copies the change to its database.
void note_changed_files();

// These leave the cause of a failure in `errno`.
std::FILE* open_to_write(const std::filesystem::path& path);
/// Returns once the disk has it.
bool sync(std::FILE* file);
/// In one step, and for good.
bool rename_over(const std::filesystem::path& from, const std::filesystem::path& to);

int process_id();
bool has_ended(int process);

/// A claim on a file, against other programs and other claims. It ends with this, or with the program.
class FileLock {
public:
    /// Makes the file if need be.
    explicit FileLock(const std::filesystem::path& path);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    /// Where files cannot be locked, none is ever refused.
    bool was_refused() const { return was_refused_; }

private:
    [[maybe_unused]] std::intptr_t handle_ = -1;
    bool was_refused_ = false;
};

/// Holds back what asks a program to end, so that the window can save before it goes. To be called before any
/// other thread is made.
void hold_requests_to_quit();
bool is_asked_to_quit();

}  // namespace scree::platform
