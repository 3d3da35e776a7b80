#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace scree {

/// The player's worlds and other files, in the data folder. docs/formats.md has the layout.
///
/// A *kept world* is one that the game writes by itself as it is played. It is a folder with a name and a few
/// versions, each an ordinary save that is written once and never changed. This class holds no state and takes
/// no locks, so any number of threads, windows and browser tabs can use one folder. What fails throws
/// std::runtime_error.
class Library {
public:
    /// The number of versions that a kept world has besides the newest.
    static constexpr std::size_t most_earlier_versions = 5;
    static constexpr const char* untitled = "Untitled";

    enum class Section : std::uint8_t { Worlds, Stamps, OtherFiles, Deleted };

    struct Entry {
        /// The folder of a kept world. For any other entry, it is the same as `file`.
        std::filesystem::path location;
        std::filesystem::path file;
        std::string name;
        std::filesystem::file_time_type time;

        bool is_kept() const { return location != file; }
    };

    explicit Library(std::filesystem::path folder) : folder_(std::move(folder)) {}

    const std::filesystem::path& folder() const { return folder_; }
    std::filesystem::path stamp_folder() const { return folder_ / "stamps"; }
    /// Returns whether the player should reach a folder's files only through the library.
    bool is_private(const std::filesystem::path& folder) const;

    /// Returns a section's entries, the newest first. `Worlds` has the kept worlds, and also the saves and
    /// recordings that lie in the data folder itself.
    std::vector<Entry> list(Section section) const;
    /// Returns the earlier versions of a kept world, the newest first. Other entries have none.
    static std::vector<Entry> earlier_versions(const Entry& entry);
    /// Returns an entry for any file, whether or not it is in the library.
    Entry entry_of(const std::filesystem::path& file) const;

    /// Stores a save, and returns its file. It becomes the next version of `previous` if that is still the
    /// newest of a kept world. Otherwise it starts a new world called `name`, so two windows never overwrite
    /// each other.
    std::filesystem::path keep(const std::filesystem::path& previous, const std::string& name,
                               std::string_view save) const;

    // These return the entry as it is afterward.
    Entry rename(const Entry& entry, const std::string& name) const;
    Entry duplicate(const Entry& entry) const;
    /// Moves an entry to the section `Deleted`, where it stays until the player erases it.
    Entry remove(const Entry& entry) const;
    Entry restore(const Entry& deleted) const;

    /// Makes a kept world of each file that formats 1 and 2 wrote as `autosave….scree`.
    void migrate_autosaves() const;

private:
    std::filesystem::path start_world(const std::string& name) const;
    Entry move(const Entry& entry, const std::filesystem::path& folder) const;

    std::filesystem::path folder_;
};

}  // namespace scree
