#pragma once

#include <filesystem>
#include <functional>
#include <utility>
#include <vector>

#include "scree/files/materials/own_materials.hpp"
#include "scree/world/materials/catalogue.hpp"

namespace scree {

/// The layers from which the catalogue is built. Each overrides those before it: the built-in materials, the
/// player's mods, the materials that the player has made, files that were given explicitly, and the player's
/// edits.
class MaterialSources {
public:
    struct Mod {
        std::filesystem::path path;
        bool is_on = true;  ///< A mod that is turned off has ".off" after its file name.

        std::string name() const { return (is_on ? path : path.stem()).stem().string(); }
    };

    /// `folder` is the player's data folder. If it is empty, there are no mods, and no materials of the
    /// player's own.
    explicit MaterialSources(std::vector<std::filesystem::path> files = {}, std::filesystem::path folder = {})
        : files_(std::move(files)),
          folder_(std::move(folder)),
          own_folder_(folder_.empty() ? "" : folder_ / "materials") {}

    /// Reads all layers. Throws InputError for a mistake in one of the explicit `files`. Any other file with a
    /// mistake is left out, with a complaint.
    SharedCatalogue read();
    /// Returns the complaints of the last `read`, without those that the previous call knew of.
    std::vector<std::string> take_complaints();
    /// Returns whether a file was edited, added or removed since the last `read`.
    bool has_changed() const { return versions_ != read_versions(); }

    const std::vector<std::filesystem::path>& files() const { return files_; }
    /// Adds a file to the explicit `files`. Throws InputError if it has a mistake.
    void add(const std::filesystem::path& file);

    std::filesystem::path mod_folder() const { return folder_ / "mods"; }
    std::vector<Mod> mods() const;
    static void turn(const Mod& mod, bool on);

    /// Copies a material file into the mod folder, with its scripts. Throws InputError if it has a mistake.
    void install(const std::filesystem::path& file);

    /// Returns the player's own materials that the last `read` applied. An edit of a material that nothing
    /// defines is not among them.
    const OwnMaterials& own() const { return own_; }
    OwnMaterialFolder& own_folder() { return own_folder_; }

private:
    using Version = std::tuple<std::filesystem::path, std::filesystem::file_time_type, std::uintmax_t>;

    std::vector<Version> read_versions() const;
    MaterialLibrary read_mods();
    /// Runs `work`, and records any InputError that it throws as a complaint.
    void leaving_out_wrong(const std::function<void()>& work);

    std::vector<std::filesystem::path> files_;
    std::filesystem::path folder_;
    OwnMaterialFolder own_folder_;
    OwnMaterials own_;
    std::vector<std::filesystem::path> script_files_;
    std::vector<Version> versions_;
    std::vector<std::string> complaints_;
    std::vector<std::string> complaints_told_;
};

}  // namespace scree
