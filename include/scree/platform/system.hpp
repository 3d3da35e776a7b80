#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>

/// The interface to the operating system. Each system implements it in its own folder in src/platform.
namespace scree::platform {

/// Returns whether this is the web build. There, OpenGL is WebGL 2, and the main thread may not wait for
/// another.
bool is_browser();
int core_count();
/// Returns whether standard error goes to a terminal.
bool has_terminal();
/// Returns the peak memory use of the process so far.
double peak_megabytes();

/// These return the folders for the player's settings, and for their worlds and other files.
std::filesystem::path config_folder();
std::filesystem::path data_folder();
/// Returns the folder in which the player keeps their own files, as the starting point for choosing a folder.
std::filesystem::path home_folder();
/// Returns the folder that the program is in.
std::filesystem::path program_folder();
/// Call this after a file is written, moved or removed. A browser then copies the change to its database.
void note_changed_files();

// Opens a file for binary writing, or returns null. This and the next two leave the cause of a failure in
// `errno`.
std::FILE* open_to_write(const std::filesystem::path& path);
/// Waits until a flushed file's data is on the disk. Returns false on failure.
bool sync(std::FILE* file);
/// Renames a file atomically and durably, replacing any file at `to`. Returns false on failure.
bool rename_over(const std::filesystem::path& from, const std::filesystem::path& to);

int process_id();
bool has_ended(int process);

/// An exclusive lock on a file, against other programs and other locks in this one. It is released when the
/// object is destroyed, or when the program ends.
class FileLock {
public:
    /// Tries to take the lock, without waiting. It creates the file if need be.
    explicit FileLock(const std::filesystem::path& path);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    /// Returns whether somebody else holds the lock. This is always false where files cannot be locked.
    bool was_refused() const { return was_refused_; }

private:
    [[maybe_unused]] std::intptr_t handle_ = -1;
    bool was_refused_ = false;
};

/// Defers the signals that ask the program to end, so that the window can poll `is_asked_to_quit` and save
/// first. Call it before any other thread is started.
void hold_requests_to_quit();
bool is_asked_to_quit();

}  // namespace scree::platform
