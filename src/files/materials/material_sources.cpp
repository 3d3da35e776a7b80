#include "scree/files/materials/material_sources.hpp"

#include <algorithm>
#include <set>

#include "files/materials/editor_file.hpp"
#include "files/materials/own_material_file.hpp"
#include "scree/base/text.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/file_names.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/world/materials/material_keys.hpp"

namespace scree {
namespace {

MaterialLibrary changes_by(const std::filesystem::path& path) {
    MaterialLibrary library = builtin_library();
    read_materials({&path, 1}, library);
    return changes_between(builtin_library(), std::move(library));
}

/// Returns whether two material files add or change the same material. It returns true if either cannot be
/// read.
bool shares_materials(const std::filesystem::path& first, const std::filesystem::path& second) {
    try {
        const MaterialLibrary others = changes_by(second);
        return std::ranges::any_of(changes_by(first).materials, [&](const Material& material) {
            return others.find(material.name) != nullptr;
        });
    } catch (const InputError&) {
        return true;
    }
}

}  // namespace

SharedCatalogue MaterialSources::read() {
    script_files_.clear();
    // A pipe can be read only once.
    std::error_code ignored;
    for (const std::filesystem::path& file : files_)
        if (is_regular_file(file, ignored)) append(script_files_, script_files_of(file));
    for (const Mod& mod : mods())
        if (mod.is_on) append(script_files_, script_files_of(mod.path));
    versions_ = read_versions();
    complaints_.clear();
    MaterialLibrary library = read_mods();
    own_folder_.scan(complaints_);
    if (!folder_.empty()) migrate_editor_files(folder_, library, own_folder_, complaints_);
    std::vector<OwnMaterialFile> own_files;
    for (const auto& [name, text] : own_folder_.texts())
        own_files.emplace_back(text, own_folder_.path_of(name).string());

    OwnMaterials own;
    const auto apply_own = [&](bool made) {
        for (const OwnMaterialFile& file : own_files)
            if (file.is_made() == made && (made || library.find(file.name()) != nullptr))
                leaving_out_wrong([&] { own.emplace(file.name(), file.apply_to(library)); });
    };
    apply_own(true);
    read_materials(files_, library);
    for (const OwnMaterialFile& file : own_files) library = with_missing(std::move(library), file.needs());
    apply_own(false);
    for (const OwnMaterialFile& file : own_files)
        if (!own.contains(file.name())) own_folder_.note_unread(file.name());
    for (const auto& [name, each] : own)
        for (const Reaction& reaction : each.reactions) set_reaction(library.reactions, reaction);

    // An undefined product in an explicit file is a mistake, which `checked` reports. Elsewhere it is dropped:
    // the player may have deleted its file by hand, and that must not cost them the materials that refer to it.
    const std::set<std::string> names = names_in(library);
    bool has_mistake = false;
    visit_names(std::as_const(library), [&](const MaterialRef& product) {
        has_mistake =
            has_mistake || (!names.contains(product.name) &&
                            std::ranges::count(files_, std::filesystem::path(product.place.file)) > 0);
    });
    if (!has_mistake) drop_undefined_products(library);
    SharedCatalogue catalogue = checked(std::move(library), files_);
    own_ = std::move(own);
    return catalogue;
}

MaterialLibrary MaterialSources::read_mods() {
    MaterialLibrary library = builtin_library();
    for (const Mod& mod : mods())
        if (mod.is_on)
            leaving_out_wrong([&] {
                MaterialLibrary more = library;
                read_materials({&mod.path, 1}, more);
                library = checked(std::move(more), {&mod.path, 1})->library();
            });
    return library;
}

void MaterialSources::leaving_out_wrong(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        complaints_.push_back(std::string(error.what()) + " That file is left out.");
    }
}

std::vector<std::string> MaterialSources::take_complaints() {
    std::vector<std::string> fresh = complaints_;
    std::erase_if(fresh,
                  [&](const std::string& each) { return std::ranges::count(complaints_told_, each) > 0; });
    complaints_told_ = complaints_;
    return fresh;
}

void MaterialSources::install(const std::filesystem::path& file) {
    MaterialSources trial = *this;
    trial.add(file);
    const std::string name = file.filename().string();
    // The Lua files do not come along, so a mod that has any is written out again with their text in it.
    const std::string text = script_files_of(file).empty()
                                 ? read_file(file, largest_text_file)
                                 : write_materials(changes_by(file), builtin_library());
    make_folder(mod_folder(), name);
    const std::string stem = as_file_name(file.stem().string());
    const std::filesystem::path path = mod_folder() / (stem + ".toml");
    // An existing mod of this name is kept under a new name. If it has some of the same materials, it is taken
    // to be an earlier version, and is turned off.
    for (const Mod& mod : mods()) {
        if (mod.name() != stem) continue;
        if (read_file(mod.path, largest_text_file) == text) return turn(mod, true);
        const bool stays_on = mod.is_on && !shares_materials(mod.path, file);
        move_path(mod.path, free_path(mod_folder(), stem + " (earlier)", stays_on ? ".toml" : ".toml.off"));
    }
    replace_file(path, text, name);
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
    for (const std::filesystem::path& path : contents_of(mod_folder())) {
        const std::string name = normalize_name(path.filename().string());
        std::error_code ignored;
        if (is_regular_file(path, ignored) && (name.ends_with(".toml") || name.ends_with(".toml.off")))
            mods.push_back({path, name.ends_with(".toml")});
    }
    return mods;
}

void MaterialSources::turn(const Mod& mod, bool on) {
    if (on == mod.is_on) return;
    std::filesystem::path other = mod.path;
    on ? other.replace_extension() : other += ".off";
    move_path(mod.path, other);
}

std::vector<MaterialSources::Version> MaterialSources::read_versions() const {
    std::vector<std::filesystem::path> paths = files_;
    for (const Mod& mod : mods()) paths.push_back(mod.path);
    append(paths, own_folder_.files());
    append(paths, script_files_);
    std::vector<Version> versions;
    for (const std::filesystem::path& path : paths) {
        std::error_code missing;  // A missing file is reported when it is read, and not here.
        versions.emplace_back(path, last_write_time(path, missing), file_size(path, missing));
    }
    return versions;
}

}  // namespace scree
