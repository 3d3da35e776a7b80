#pragma once

#include <filesystem>
#include <functional>
#include <utility>
#include <vector>

#include "scree/files/materials/own_materials.hpp"
#include "scree/world/catalogue.hpp"

namespace scree {

/// Where materials come from, each on top of the last: the program, the player's mods, the materials that the
/// player has made, files that were named, and the player's edits.
class MaterialSources {
public:
    struct Mod {
        std::filesystem::path path;
        bool is_on = true;  ///< one that is off has ".off" after its name

        std::string name() const { return (is_on ? path : path.stem()).stem().string(); }
    };

    /// With no folder of the player's, it has no mods and none of their own.
    explicit MaterialSources(std::vector<std::filesystem::path> files = {}, std::filesystem::path folder = {})
        : files_(std::move(files)),
          folder_(std::move(folder)),
          own_folder_(folder_.empty() ? "" : folder_ / "materials") {}

    /// Throws InputError if a file that was named is wrong. Any other is left out, with a complaint.
    SharedCatalogue read();
    /// Those of the last `read`, but for any that the one before had too.
    std::vector<std::string> take_complaints();
    /// Whether a file was edited, added or removed since the last `read`.
    bool has_changed() const { return versions_ != read_versions(); }

    const std::vector<std::filesystem::path>& files() const { return files_; }
    /// Throws InputError if it is wrong.
    void add(const std::filesystem::path& file);

    std::filesystem::path mod_folder() const { return folder_ / "mods"; }
    std::vector<Mod> mods() const;
    static void turn(const Mod& mod, bool on);

    /// Copies a material file into the mods. Throws InputError if it is wrong.
    void install(const std::filesystem::path& file);

    /// Those that the last `read` applied. An edit of a material that nothing defines is not among them.
    const OwnMaterials& own() const { return own_; }
    OwnMaterialFolder& own_folder() { return own_folder_; }

private:
    using Version = std::tuple<std::filesystem::path, std::filesystem::file_time_type, std::uintmax_t>;

    std::vector<Version> read_versions() const;
    MaterialLibrary read_mods();
    /// Turns an InputError into a complaint.
    void leaving_out_wrong(const std::function<void()>& work);

    std::vector<std::filesystem::path> files_;
    std::filesystem::path folder_;
    OwnMaterialFolder own_folder_;
    OwnMaterials own_;
    std::vector<Version> versions_;
    std::vector<std::string> complaints_;
    std::vector<std::string> complaints_told_;
};

}  // namespace scree
