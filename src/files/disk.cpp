#include "scree/files/disk.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <charconv>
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

std::ifstream open_to_read(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored))
        throw InputError({path.string()}, "this is a folder. Name a file in it.");
    std::ifstream stream(path, std::ios::binary);
    if (!stream)
        throw InputError({path.string()}, fmt::format("cannot be opened: {}. Check the path.", last_error()));
    return stream;
}

constexpr std::string_view draft_prefix = ".scree-";
constexpr std::string_view draft_suffix = ".tmp";

std::filesystem::path draft_for(const std::filesystem::path& target) {
    return target.parent_path() /
           fmt::format("{}{}-{:x}{}", draft_prefix, platform::process_id(), hash_value(target), draft_suffix);
}

/// A link takes no space, so it works on a disk that has just been filled.
void keep_as(const std::filesystem::path& path, const std::filesystem::path& old_path) {
    const std::filesystem::path draft = draft_for(old_path);
    std::error_code error;
    create_hard_link(path, draft, error);
    platform::rename_over(error ? path : draft, old_path);
    std::filesystem::remove(draft, error);
}

}  // namespace

std::filesystem::path resolved(std::filesystem::path path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    path = absolute(path, ignored);
    for (int links = 0; links < most_links && is_symlink(path, ignored); ++links)
        path = path.parent_path() / read_symlink(path, ignored);
    std::error_code error;
    const std::filesystem::path canonical = weakly_canonical(path, error);
    return error ? path : canonical;
}

/// A draft's name has its writer's process id, and the writer locks it, which holds on a shared folder too.
void remove_stale_drafts(const std::filesystem::path& folder) {
    std::error_code error;
    for (std::filesystem::directory_iterator each(folder, error), end; !error && each != end;
         each.increment(error)) {
        const std::string name = each->path().filename().string();
        if (!name.starts_with(draft_prefix) || !name.ends_with(draft_suffix)) continue;
        int writer = 0;
        std::from_chars(name.data() + draft_prefix.size(), name.data() + name.size(), writer);
        const bool is_dead = writer > 0 && platform::has_ended(writer);
        std::error_code ignored;
        if (is_dead && !FileLock(*each).was_refused()) std::filesystem::remove(*each, ignored);
    }
}

void replace_file(const std::filesystem::path& path, std::string_view bytes,
                  const std::filesystem::path& old_path) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (path == "-" || (fs::exists(old) && !fs::is_regular_file(old))) {
        OutputFile stream(path.string());
        stream.write(bytes);
        return stream.flush();
    }
    const fs::path target = resolved(path);
    const fs::path draft = draft_for(target);
    remove_stale_drafts(target.parent_path());
    try {
        const FileLock lock(draft);
        {
            // Windows renames nothing that is open like this.
            OutputFile file(draft.string(), path.string());
            file.write(bytes);
            file.sync();
        }
        if (fs::exists(old)) fs::permissions(draft, old.permissions(), error);
        if (fs::exists(old) && !old_path.empty()) keep_as(target, old_path);
        if (!platform::rename_over(draft, target)) fail_to_write(path.string());
    } catch (...) {
        fs::remove(draft, error);
        throw;
    }
}

std::string read_start(const std::filesystem::path& path, std::size_t count) {
    std::string bytes(count, 0);
    bytes.resize(open_to_read(path).read(bytes.data(), std::ssize(bytes)).gcount());
    return bytes;
}

void check_writable(const std::string& path) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path, ignored);
    // Opening a pipe or a device may have effects of its own.
    if (path == "-" || std::filesystem::is_other(status)) return;
    if (!std::ofstream(std::filesystem::path(path), std::ios::app)) fail_to_write(path);
    if (!std::filesystem::exists(status)) std::filesystem::remove(resolved(path), ignored);
}

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes) {
    const Place place{path.string()};
    std::ifstream stream = open_to_read(path);
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
        bytes.append(block.data(), stream.gcount());
        if (bytes.size() > most_bytes || (!unknown && size > most_bytes))
            throw InputError(
                place, fmt::format("a file of this kind can have {} MB. Make it smaller.", most_bytes >> 20));
    }
    if (stream.bad()) throw InputError(place, fmt::format("cannot be read: {}.", last_error()));
    return bytes;
}

OutputFile::OutputFile(const std::string& path, const std::string& name)
    : name_(name.empty() ? path : name), file_(path == "-" ? stdout : platform::open_to_write(path)) {
    if (file_ == stdout) name_ = "standard output";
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

void OutputFile::sync() {
    flush();
    if (!platform::sync(file_)) fail_to_write(name_);
}

}  // namespace scree
