#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "scree/platform/system.hpp"

namespace scree {

using platform::FileLock;

/// Throws InputError if the file cannot be read, or is longer than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// As many of its first bytes as it has.
std::string read_start(const std::filesystem::path& path, std::size_t count);

/// Where a path leads, through any links, whether or not there is a file there yet.
std::filesystem::path resolved(std::filesystem::path path);

/// Writes a draft beside it, syncs that, and renames it: a kill or a full disk leaves the old one whole. Only
/// then does the old one go to `old_path`, if that is given. Throws as OutputFile does.
void replace_file(const std::filesystem::path& path, std::string_view bytes,
                  const std::filesystem::path& old_path = {});

/// Removes the drafts that killed programs have left in a folder.
void remove_stale_drafts(const std::filesystem::path& folder);

/// Throws as OutputFile would, but leaves what is there as it is.
void check_writable(const std::string& path);

/// A file being written; "-" is standard output. Every failure throws, with the file's name and the cause.
class OutputFile {
public:
    /// Errors give `name`, if there is one, in place of the path.
    explicit OutputFile(const std::string& path, const std::string& name = "");
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    /// A full disk may only show here, so every writer ends with it.
    void flush();
    /// Returns once the disk has it.
    void sync();

private:
    std::string name_;
    std::FILE* file_;
};

}  // namespace scree
