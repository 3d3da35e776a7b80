#include "scree/files/materials/material_sources.hpp"

#include <algorithm>

#include "scree/files/disk.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/files/text/text.hpp"

namespace scree {

SharedCatalogue MaterialSources::read() {
    versions_ = read_versions();
    MaterialLibrary library = own_library();
    for (const Mod& mod : mods())
        if (mod.is_on) try_to_read(mod.path, library);

    std::error_code ignored;
    is_own_unread_ = !folder_.empty() && exists(own_path(), ignored) && !try_to_read(own_path(), library);
    own_names_.clear();
    for (const Material& material : library.materials)
        if (!folder_.empty() && material.place.file == own_path().string()) own_names_.insert(material.name);

    read_materials(files_, library);
    return checked(std::move(library));
}

bool MaterialSources::try_to_read(const std::filesystem::path& file, MaterialLibrary& library) {
    try {
        MaterialLibrary more = library;
        read_materials({&file, 1}, more);
        library = checked(std::move(more))->library();
        return true;
    } catch (const InputError& error) {
        complaints_.push_back(std::string(error.what()) + " That file is left out.");
        return false;
    }
}

void MaterialSources::add(const std::filesystem::path& file) {
    MaterialSources more = *this;
    std::erase(more.files_, file);
    more.files_.push_back(file);
    more.read();
    files_ = more.files_;
    versions_.clear();
}

std::vector<MaterialSources::Mod> MaterialSources::mods() const {
    std::vector<Mod> mods;
    if (folder_.empty()) return mods;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(mod_folder(), missing)) {
        const std::string name = normalize_name(entry.path().filename().string());
        if (entry.is_regular_file(missing) && !name.starts_with('.') &&
            (name.ends_with(".toml") || name.ends_with(".toml.off")))
            mods.push_back({entry.path(), name.ends_with(".toml")});
    }
    std::ranges::sort(mods, {}, &Mod::path);
    return mods;
}

void MaterialSources::turn(const Mod& mod, bool on) {
    if (on == mod.is_on) return;
    std::filesystem::path other = mod.path;
    on ? other.replace_extension() : other += ".off";
    std::error_code error;
    if (exists(other, error)) throw InputError({other.string()}, "this is in the way. Move or rename it.");
    std::filesystem::rename(mod.path, other, error);
    if (error) throw InputError({mod.path.string()}, "it cannot be renamed: " + error.message() + ".");
}

void MaterialSources::keep_own(std::set<std::string> names, const MaterialLibrary& library) {
    own_names_ = std::move(names);
    if (folder_.empty()) return;
    MaterialLibrary own;
    std::ranges::copy_if(library.materials, std::back_inserter(own.materials),
                         [&](const Material& material) { return own_names_.contains(material.name); });
    std::ranges::copy_if(library.reactions, std::back_inserter(own.reactions), [&](const Reaction& reaction) {
        return std::ranges::any_of(own_names_,
                                   [&](const std::string& name) { return mentions(reaction, name); });
    });

    // A file that could not be read still has the player's work in it.
    std::error_code reported_by_the_write;
    std::filesystem::path aside;
    for (int copy = 1; is_own_unread_ && (aside.empty() || exists(aside, reported_by_the_write)); ++copy)
        aside = folder_ / ("my materials, unread " + std::to_string(copy) + ".toml");
    create_directories(folder_, reported_by_the_write);
    replace_file(own_path(), write_materials(own), aside);
    is_own_unread_ = false;
    versions_ = read_versions();
}

std::vector<MaterialSources::Version> MaterialSources::read_versions() const {
    std::vector<std::filesystem::path> paths = files_;
    for (const Mod& mod : mods()) paths.push_back(mod.path);
    if (!folder_.empty()) paths.push_back(own_path());
    std::vector<Version> versions;
    for (const std::filesystem::path& path : paths) {
        std::error_code missing;  // reading the file will report it
        versions.emplace_back(path, last_write_time(path, missing), file_size(path, missing));
    }
    return versions;
}

}  // namespace scree
