#include "scree/files/disk.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "scree/base/error.hpp"

namespace scree {
namespace {

std::string last_error() {
    return std::generic_category().message(errno);
}

[[noreturn]] void fail_to_write(const std::string& name) {
    throw std::runtime_error(
        fmt::format("{}: cannot be written: {}. Choose another place.", name, last_error()));
}

}  // namespace

void check_writable(const std::string& path) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::symlink_status(path, ignored);
    // Opening a pipe or a device may have effects of its own.
    if (path == "-" || std::filesystem::is_other(status) || std::filesystem::is_symlink(status)) return;
    if (!std::ofstream(path, std::ios::app)) fail_to_write(path);
    if (!std::filesystem::exists(status)) std::filesystem::remove(path, ignored);
}

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes) {
    const Place place{path.string()};
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored))
        throw InputError(place, "this is a folder. Name a file in it.");
    std::ifstream stream(path, std::ios::binary);
    if (!stream) throw InputError(place, fmt::format("cannot be opened: {}. Check the path.", last_error()));

    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
        bytes.append(block.data(), stream.gcount());
        if (bytes.size() > most_bytes)
            throw InputError(
                place, fmt::format("a file of this kind can have {} MB. Make it smaller.", most_bytes >> 20));
    }
    if (stream.bad()) throw InputError(place, fmt::format("cannot be read: {}.", last_error()));
    return bytes;
}

OutputFile::OutputFile(const std::string& path)
    : name_(path == "-" ? "standard output" : path),
      file_(path == "-" ? stdout : std::fopen(path.c_str(), "wb")) {
    if (file_ == nullptr) fail_to_write(name_);
}

OutputFile::~OutputFile() {
    if (file_ != stdout) static_cast<void>(std::fclose(file_));
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail_to_write(name_);
}

void OutputFile::flush() {
    if (std::fflush(file_) != 0) fail_to_write(name_);
}

}  // namespace scree
