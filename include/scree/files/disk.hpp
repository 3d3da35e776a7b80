#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scree/platform/system.hpp"

namespace scree {

/// Throws InputError if the file cannot be read, or is longer than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// As many of its first bytes as it has.
std::string read_start(const std::filesystem::path& path, std::size_t count);

/// Where a path leads, through any links, whether or not there is a file there yet.
std::filesystem::path resolved(std::filesystem::path path);

/// All that a folder has, but for hidden names, in alphabetical order. Nothing if it cannot be read.
std::vector<std::filesystem::path> contents_of(const std::filesystem::path& folder);

// The rest throw std::runtime_error, with the cause. Where one takes a `name`, the message gives that in place
// of the path, so that a player does not read of files that they never named.

/// Writes all of a file through an `OutputFile`.
void replace_file(const std::filesystem::path& path, std::string_view bytes, const std::string& name = "");

/// With the folders above it. `name` is what was to be written there.
void make_folder(const std::filesystem::path& folder, const std::string& name);
/// Moves a file or a folder to a path that is free.
void move_path(const std::filesystem::path& from, const std::filesystem::path& to);
/// Removes a file, or a folder with all in it, if it is there.
void erase_path(const std::filesystem::path& path);

/// Throws as OutputFile would, but leaves what is there as it is.
void check_writable(const std::string& path);

/// A file being written. The bytes go to a hidden draft beside it, which replaces the file only on `commit`, so
/// a failure, a kill or a full disk leaves the old one whole. A pipe, a device and "-", which is standard
/// output, are written directly.
class OutputFile {
public:
    explicit OutputFile(const std::string& path, const std::string& name = "");
    /// Removes the draft, if it was not committed.
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    /// Passes what was written on to a reader who is waiting at a pipe.
    void flush();
    /// Every writer ends with this. It returns once the disk has the file.
    void commit();

private:
    void discard();

    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path temporary_;  ///< empty if there is none
    std::optional<platform::FileLock> lock_;
    std::FILE* file_ = nullptr;
};

}  // namespace scree
