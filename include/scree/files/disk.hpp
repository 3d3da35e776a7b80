#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scree/platform/system.hpp"

namespace scree {

/// Reads a whole file. Throws InputError if it cannot be read, or is longer than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// Reads the first `count` bytes of a file, or all of it if it is shorter.
std::string read_start(const std::filesystem::path& path, std::size_t count);

/// Returns whether a path is "-", a pipe or a device. Merely opening such a path may have side effects.
bool is_stream(const std::filesystem::path& path);
/// Throws InputError for such a path.
void refuse_stream(const std::filesystem::path& path);

/// Returns the absolute path with all symbolic links followed. The file need not exist yet.
std::filesystem::path resolved(std::filesystem::path path);

/// Returns a folder's entries in alphabetical order, without the hidden ones. The list is empty if the folder
/// cannot be read.
std::vector<std::filesystem::path> contents_of(const std::filesystem::path& folder);

// The functions below throw std::runtime_error, with the cause of the failure. Where one takes a `name`, the
// message gives that in place of the path, so that a player does not read of files that they never named.

/// Writes a whole file atomically, through an `OutputFile`.
void replace_file(const std::filesystem::path& path, std::string_view bytes, const std::string& name = "");

/// Creates a folder, and any missing parents. `name` is what was to be written there, for the error message.
void make_folder(const std::filesystem::path& folder, const std::string& name);
/// Moves a file or a folder. It fails if something is at `to` already.
void move_path(const std::filesystem::path& from, const std::filesystem::path& to);
/// Removes a file, or a folder with all its contents. It is no error if the path does not exist.
void erase_path(const std::filesystem::path& path);

/// Throws if an `OutputFile` could not be opened at `path`. An existing file is left as it is.
void check_writable(const std::string& path);

/// A file that is written atomically. The bytes go to a hidden temporary file beside the target, which replaces
/// the target only on `commit`. So a failure, a kill or a full disk leaves the old file whole. A pipe, a device
/// and "-", which is standard output, are written directly.
class OutputFile {
public:
    explicit OutputFile(const std::string& path, const std::string& name = "");
    /// Removes the temporary file, if it was not committed.
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    /// Flushes the buffer, so that a reader at the other end of a pipe gets what was written.
    void flush();
    /// Replaces the target with what was written, and returns once the disk has it. Every writer must end with
    /// this.
    void commit();

private:
    void discard();

    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path temporary_;  ///< This is empty if the target is written directly.
    std::optional<platform::FileLock> lock_;
    std::FILE* file_ = nullptr;
};

}  // namespace scree
