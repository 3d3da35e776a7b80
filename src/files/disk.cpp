#include "scree/files/disk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <system_error>
#include <utility>

#include "scree/base/error.hpp"

namespace scree {
namespace {

std::string last_error() {
    return std::generic_category().message(errno);
}

[[noreturn]] void fail_to_write(const std::string& name, const std::string& cause = last_error()) {
    throw std::runtime_error(fmt::format("{}: cannot be written: {}.", name, cause));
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

constexpr std::string_view temporary_prefix = ".scree-";
constexpr std::string_view temporary_suffix = ".tmp";

std::filesystem::path temporary_for(const std::filesystem::path& target) {
    return target.parent_path() / fmt::format("{}{}-{:x}{}", temporary_prefix, platform::process_id(),
                                              hash_value(target), temporary_suffix);
}

/// Removes the temporary files that killed programs have left in a folder. A file is stale if the process whose
/// id is in its name has ended, and nobody has it locked. The lock protects a writer on another machine, in a
/// shared folder.
void remove_stale_temporaries(const std::filesystem::path& folder) {
    std::error_code error;
    for (std::filesystem::directory_iterator each(folder, error), end; !error && each != end;
         each.increment(error)) {
        const std::string name = each->path().filename().string();
        if (!name.starts_with(temporary_prefix) || !name.ends_with(temporary_suffix)) continue;
        int writer = 0;
        std::from_chars(name.data() + temporary_prefix.size(), name.data() + name.size(), writer);
        const bool is_dead = writer > 0 && platform::has_ended(writer);
        std::error_code ignored;
        if (is_dead && !platform::FileLock(*each).was_refused()) std::filesystem::remove(*each, ignored);
    }
}

}  // namespace

bool is_stream(const std::filesystem::path& path) {
    std::error_code ignored;
    return path == "-" || std::filesystem::is_other(path, ignored);
}

void refuse_stream(const std::filesystem::path& path) {
    if (is_stream(path)) throw InputError({path.string()}, "this is not a file.");
}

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

std::vector<std::filesystem::path> contents_of(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> paths;
    std::error_code error;
    for (std::filesystem::directory_iterator each(folder, error), end; !error && each != end;
         each.increment(error))
        if (!each->path().filename().string().starts_with('.')) paths.push_back(*each);
    std::ranges::sort(paths);
    return paths;
}

void replace_file(const std::filesystem::path& path, std::string_view bytes, const std::string& name) {
    OutputFile file(path.string(), name);
    file.write(bytes);
    file.commit();
}

void make_folder(const std::filesystem::path& folder, const std::string& name) {
    std::error_code error;
    create_directories(folder, error);
    if (error) fail_to_write(name, error.message());
}

void move_path(const std::filesystem::path& from, const std::filesystem::path& to) {
    const std::string name = from.filename().string();
    make_folder(to.parent_path(), name);
    std::error_code error;
    if (exists(to, error)) fail_to_write(to.filename().string(), "there is one of that name already");
    std::filesystem::rename(from, to, error);
    if (error) throw std::runtime_error(fmt::format("{}: cannot be moved: {}.", name, error.message()));
    platform::note_changed_files();
}

void erase_path(const std::filesystem::path& path) {
    std::error_code error;
    remove_all(path, error);
    platform::note_changed_files();
    if (error)
        throw std::runtime_error(
            fmt::format("{}: cannot be removed: {}.", path.filename().string(), error.message()));
}

std::string read_start(const std::filesystem::path& path, std::size_t count) {
    std::string bytes(count, 0);
    bytes.resize(open_to_read(path).read(bytes.data(), std::ssize(bytes)).gcount());
    return bytes;
}

void check_writable(const std::string& path) {
    if (!is_stream(path)) const OutputFile trial(path);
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
            throw InputError(place, fmt::format("a file of this kind can have {:g} MB. Make it smaller.",
                                                static_cast<double>(most_bytes) / (1 << 20)));
    }
    if (stream.bad()) throw InputError(place, fmt::format("cannot be read: {}.", last_error()));
    return bytes;
}

OutputFile::OutputFile(const std::string& path, const std::string& name)
    : name_(path == "-"    ? "standard output"
            : name.empty() ? path
                           : name) {
    if (!is_stream(path)) {
        target_ = resolved(path);
        // The target is tested first. The final rename would replace a read-only file, and would fail on a
        // folder only after all the work was done.
        std::error_code ignored;
        if (exists(target_, ignored) && !std::ofstream(target_, std::ios::app)) fail_to_write(name_);
        remove_stale_temporaries(target_.parent_path());
        lock_.emplace(temporary_ = temporary_for(target_));
    }
    file_ = path == "-" ? stdout : platform::open_to_write(temporary_.empty() ? path : temporary_.string());
    if (file_ != nullptr) return;
    const std::string cause = last_error();
    discard();
    fail_to_write(name_, cause);
}

OutputFile::~OutputFile() {
    discard();
}

void OutputFile::discard() {
    if (file_ != nullptr && file_ != stdout) static_cast<void>(std::fclose(file_));
    std::error_code ignored;
    if (!temporary_.empty()) std::filesystem::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail_to_write(name_);
}

void OutputFile::flush() {
    if (std::fflush(file_) != 0) fail_to_write(name_);
}

void OutputFile::commit() {
    flush();
    if (temporary_.empty()) return;
    // The file is closed first, because Windows cannot rename a file that is open for writing.
    if (!platform::sync(file_) || std::fclose(std::exchange(file_, nullptr)) != 0) fail_to_write(name_);
    std::error_code error;
    if (const auto old = status(target_, error); exists(old)) permissions(temporary_, old.permissions(), error);
    if (!platform::rename_over(temporary_, target_)) fail_to_write(name_);
    temporary_.clear();
    platform::note_changed_files();
}

}  // namespace scree
