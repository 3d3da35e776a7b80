#include "scree/files/library.hpp"

#include <fmt/chrono.h>

#include <charconv>
#include <random>

#include "files/saves/envelope.hpp"
#include "scree/base/text.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/file_names.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view worlds_folder = "worlds";
constexpr std::string_view deleted_folder = "deleted";
constexpr std::string_view name_file = "name.txt";
constexpr std::size_t longest_world_name = 100;

/// One version of a kept world. Its file is named by its number, and by a random tag so that two windows that
/// write the same number do not collide.
struct Version {
    int number = 0;
    fs::path file;
};

constexpr std::size_t tag_length = 8;

std::string random_tag() {
    return fmt::format("{:0{}x}", std::random_device()(), tag_length);
}

fs::path version_file(const fs::path& world, int number) {
    return world / fmt::format("{:06}-{}.scree", number, random_tag());
}

fs::file_time_type time_of(const fs::path& file) {
    std::error_code ignored;
    return last_write_time(file, ignored);
}

/// Returns the versions in a kept world's folder, the oldest first. A file that the player has put there is not
/// a version, and so is never removed.
std::vector<Version> versions_in(const fs::path& world) {
    constexpr int highest_number = 1'000'000'000;
    std::vector<Version> versions;
    for (const fs::path& file : contents_of(world)) {
        const std::string stem = file.stem().string();
        int number = 0;
        const char* end = std::from_chars(stem.data(), stem.data() + stem.size(), number).ptr;
        const bool has_tag = *end == '-' && std::string_view(end + 1).size() == tag_length;
        if (file.extension() == ".scree" && has_tag && number > 0 && number < highest_number)
            versions.push_back({number, file});
    }
    std::ranges::stable_sort(versions, {}, &Version::number);
    return versions;
}

/// Returns whether another version has the same number. That happens when two windows go on from one version at
/// the same moment.
bool has_twin(const Version& version, std::span<const Version> versions) {
    return std::ranges::count(versions, version.number, &Version::number) > 1;
}

/// Removes versions until few enough are left. Each time it removes the version with the lowest ratio of how
/// long it was the newest to how old it is. That spaces the versions out with age, and favors the last of each
/// visit.
void thin_out(std::vector<Version> versions) {
    std::erase_if(versions, [all = versions](const Version& each) { return has_twin(each, all); });
    while (versions.size() > Library::most_earlier_versions + 1) {
        std::vector<double> worths;
        const auto age_of = [&](std::size_t index) {
            return std::chrono::duration<double>(time_of(versions.back().file) - time_of(versions[index].file))
                .count();
        };
        for (std::size_t index = 0; index + 2 < versions.size(); ++index)
            worths.push_back(age_of(index) > 0 ? 1 - age_of(index + 1) / age_of(index) : 0);
        const auto least = versions.begin() + (std::ranges::min_element(worths) - worths.begin());
        // The new version is safe by now, so a failure to remove an old one is ignored.
        std::error_code ignored;
        fs::remove(least->file, ignored);
        versions.erase(least);
    }
}

/// Returns a name as one line that is short enough for the library's list.
std::string tidy_name(std::string_view name) {
    std::string tidy;
    for (const std::string& word : words_of(std::string(name))) tidy += (tidy.empty() ? "" : " ") + word;
    return tidy.empty() ? Library::untitled : abridged(tidy, longest_world_name);
}

std::string name_of_world(const fs::path& world) {
    try {
        return tidy_name(normalize_text(read_file(world / name_file, 1 << 20), ""));
    } catch (const InputError&) {
        return Library::untitled;
    }
}

bool is_world_file(const fs::path& path) {
    return path.extension() == ".scree" || path.extension() == ".replay";
}

/// Adds an entry for each file, and for each kept world, that a folder has.
void list_folder(const fs::path& folder, std::vector<Library::Entry>& entries) {
    const bool has_worlds = folder.filename() == worlds_folder;
    for (const fs::path& path : contents_of(folder)) {
        std::error_code ignored;
        if (is_regular_file(path, ignored)) {
            entries.push_back({path, path, path.stem().string(), time_of(path)});
        } else if (has_worlds) {
            const std::vector<Version> versions = versions_in(path);
            for (const Version& version : versions)
                if (version.number == versions.back().number)
                    entries.push_back({path, version.file, name_of_world(path), time_of(version.file)});
        }
    }
}

}  // namespace

bool Library::is_private(const fs::path& folder) const {
    return folder == folder_ / worlds_folder || folder == folder_ / deleted_folder;
}

std::vector<Library::Entry> Library::list(Section section) const {
    std::vector<Entry> entries;
    if (section == Section::Stamps) {
        list_folder(stamp_folder(), entries);
    } else if (section == Section::Deleted) {
        list_folder(folder_ / deleted_folder, entries);
        for (const fs::path& folder : contents_of(folder_ / deleted_folder)) list_folder(folder, entries);
    } else {
        list_folder(folder_, entries);
        const bool wants_worlds = section == Section::Worlds;
        std::erase_if(entries, [&](const Entry& entry) { return is_world_file(entry.file) != wants_worlds; });
        if (wants_worlds) list_folder(folder_ / worlds_folder, entries);
    }
    std::ranges::stable_sort(entries, std::greater(), &Entry::time);
    return entries;
}

std::vector<Library::Entry> Library::earlier_versions(const Entry& entry) {
    std::vector<Entry> entries;
    for (const Version& version : versions_in(entry.location))
        if (version.file != entry.file)
            entries.push_back({entry.location, version.file, entry.name, time_of(version.file)});
    std::ranges::reverse(entries);
    return entries;
}

Library::Entry Library::entry_of(const fs::path& file) const {
    const fs::path world = file.parent_path();
    const fs::path shelf = resolved(world.parent_path());
    if (shelf == resolved(folder_ / worlds_folder) ||
        shelf == resolved(folder_ / deleted_folder / worlds_folder))
        return {world, file, name_of_world(world), time_of(file)};
    return {file, file, file.stem().string(), time_of(file)};
}

fs::path Library::start_world(const std::string& name) const {
    const fs::path world = folder_ / worlds_folder /
                           fmt::format("{:%Y-%m-%d} {}", fmt::localtime(std::time(nullptr)), random_tag());
    make_folder(world, tidy_name(name));
    try {
        replace_file(world / name_file, tidy_name(name) + '\n', tidy_name(name));
    } catch (const std::runtime_error&) {
        erase_path(world);
        throw;
    }
    return world;
}

fs::path Library::keep(const fs::path& previous, const std::string& name, std::string_view save) const {
    const bool is_shelved = resolved(previous.parent_path().parent_path()) == resolved(folder_ / worlds_folder);
    std::vector<Version> versions = is_shelved ? versions_in(previous.parent_path()) : std::vector<Version>();
    if (!versions.empty() && versions.back().file.filename() == previous.filename() &&
        !has_twin(versions.back(), versions)) {
        const int number = versions.back().number + 1;
        const fs::path file = version_file(previous.parent_path(), number);
        replace_file(file, save, tidy_name(name));
        thin_out(versions_in(previous.parent_path()));
        return file;
    }
    const fs::path world = start_world(name);
    try {
        const fs::path file = version_file(world, 1);
        replace_file(file, save, tidy_name(name));
        return file;
    } catch (const std::runtime_error&) {
        erase_path(world);
        throw;
    }
}

Library::Entry Library::rename(const Entry& entry, const std::string& name) const {
    if (entry.is_kept()) {
        replace_file(entry.location / name_file, tidy_name(name) + '\n', entry.name);
        return entry_of(entry.file);
    }
    if (const std::string fault = fault_in_file_name(name); !fault.empty()) throw std::runtime_error(fault);
    const fs::path path = entry.file.parent_path() / (name + entry.file.extension().string());
    move_path(entry.file, path);
    return entry_of(path);
}

Library::Entry Library::duplicate(const Entry& entry) const {
    const std::string bytes = read_file(entry.file, largest_binary_file);
    const std::string name = entry.name + " copy";
    if (entry.is_kept()) return entry_of(keep("", name, bytes));
    const fs::path path =
        free_path(entry.file.parent_path(), as_file_name(name), entry.file.extension().string());
    replace_file(path, bytes, name);
    return entry_of(path);
}

Library::Entry Library::remove(const Entry& entry) const {
    return move(entry, folder_ / deleted_folder / entry.location.parent_path().lexically_relative(folder_));
}

Library::Entry Library::restore(const Entry& deleted) const {
    return move(deleted, folder_ / deleted.location.parent_path().lexically_relative(folder_ / deleted_folder));
}

Library::Entry Library::move(const Entry& entry, const fs::path& folder) const {
    // For an entry at the top of the data folder, `folder` ends in ".", which is dropped.
    const fs::path to = free_path(folder.filename() == "." ? folder.parent_path() : folder,
                                  entry.location.stem().string(), entry.location.extension().string());
    move_path(entry.location, to);
    return entry_of(entry.is_kept() ? to / entry.file.filename() : to);
}

void Library::migrate_autosaves() const {
    for (const fs::path& path : contents_of(folder_)) {
        if (!path.filename().string().starts_with("autosave") || path.extension() != ".scree") continue;
        try {
            // A file of such a name in a later format is an ordinary save that the player named.
            if (version_of(read_start(path, signature_size + sizeof(std::uint32_t)), path.string()) > 2)
                continue;
            const std::string title = read_preview(path).title;
            move_path(path, version_file(start_world(title.empty() ? "Autosave" : title), 1));
        } catch (const std::runtime_error&) {
            // A file that is damaged or cannot be moved stays where it is, and is listed as a save.
            continue;
        }
    }
}

}  // namespace scree
