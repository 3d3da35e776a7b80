#pragma once

#include <filesystem>
#include <set>
#include <utility>
#include <vector>

#include "scree/world/catalogue.hpp"

namespace scree {

/// Where materials come from, in order: the program, the player's mods, the player's own, and files that were
/// named.
class MaterialSources {
public:
    struct Mod {
        std::filesystem::path path;
        bool is_on = true;  ///< one that is off has ".off" after its name

        std::string name() const { return (is_on ? path : path.stem()).stem().string(); }
    };

    /// With no folder of the player's, it has no mods and none of their own.
    explicit MaterialSources(std::vector<std::filesystem::path> files = {}, std::filesystem::path folder = {})
        : files_(std::move(files)), folder_(std::move(folder)) {}

    /// Throws InputError if a file that was named is wrong. Any other is left out, with a complaint.
    SharedCatalogue read();
    std::vector<std::string> take_complaints() { return std::exchange(complaints_, {}); }
    /// Whether a file was edited, added or removed since the last `read`.
    bool has_changed() const { return versions_ != read_versions(); }

    const std::vector<std::filesystem::path>& files() const { return files_; }
    /// Throws InputError if it is wrong.
    void add(const std::filesystem::path& file);

    std::filesystem::path mod_folder() const { return folder_ / "mods"; }
    std::vector<Mod> mods() const;
    static void turn(const Mod& mod, bool on);

    const std::set<std::string>& own_names() const { return own_names_; }
    /// Stores these materials of the library as the player's own, with the reactions that name them.
    void keep_own(std::set<std::string> names, const MaterialLibrary& library);

private:
    using Version = std::tuple<std::filesystem::path, std::filesystem::file_time_type, std::uintmax_t>;

    std::filesystem::path own_path() const { return folder_ / "my materials.toml"; }
    std::vector<Version> read_versions() const;
    bool try_to_read(const std::filesystem::path& file, MaterialLibrary& library);

    std::vector<std::filesystem::path> files_;
    std::filesystem::path folder_;
    std::vector<Version> versions_;
    std::vector<std::string> complaints_;
    std::set<std::string> own_names_;
    bool is_own_unread_ = false;
};

}  // namespace scree
