#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace scree {

/// Throws InputError if the file cannot be read, or is longer than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// Throws as OutputFile would, but leaves what is there as it is.
void check_writable(const std::string& path);

/// A file being written; "-" is standard output. Every failure throws, with the file's name and the cause.
class OutputFile {
public:
    explicit OutputFile(const std::string& path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    /// A full disk may only show here, so every writer ends with it.
    void flush();

private:
    std::string name_;
    std::FILE* file_;
};

}  // namespace scree
