#include "scree/files/materials/own_materials.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "files/materials/own_material_file.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/file_names.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/world/materials/material_keys.hpp"

namespace scree {
namespace {

/// Returns the materials that `own` refers to, directly or through others, and their reactions. Built-in
/// materials and the player's own are left out, since they are always there.
MaterialLibrary needs_of(const OwnMaterial& own, const OwnMaterials& all, const MaterialLibrary& known) {
    std::set<std::string> seen{own.material.name};
    std::vector<const Material*> pending;
    const auto note = [&](const Named auto& reference) {
        const auto entry = all.find(reference.name);
        if (is_builtin(reference.name) || (entry != all.end() && entry->second.is_made())) return;
        if (const Material* material = known.find(reference.name);
            material != nullptr && seen.insert(reference.name).second)
            pending.push_back(material);
    };
    visit_names(own.material, note);
    for (const Reaction& reaction : own.reactions) visit_names(reaction, note);
    MaterialLibrary needs;
    while (!pending.empty()) {
        const Material& material = *pending.back();
        pending.pop_back();
        needs.materials.push_back(material);
        visit_names(material, note);
    }
    for (const Reaction& reaction : known.reactions)
        if (needs.find(reaction.between[0].name) != nullptr || needs.find(reaction.between[1].name) != nullptr)
            if (!mentions(reaction, own.material.name)) needs.reactions.push_back(reaction);
    return needs;
}

}  // namespace

std::string OwnMaterial::text() const {
    MaterialLibrary before;
    if (original) before.materials.push_back(*original);
    return write_materials({{material}, reactions}, before);
}

MaterialTexts changed_files(const OwnMaterials& before, const OwnMaterials& after,
                            const MaterialLibrary& known) {
    MaterialTexts texts;
    for (const auto& [name, own] : before)
        if (!after.contains(name)) texts[name] = "";
    for (const auto& [name, own] : after) {
        const std::string text = own.text();
        if (const auto old = before.find(name); old == before.end() || old->second.text() != text)
            texts[name] = text + write_needs(needs_of(own, after, known));
    }
    return texts;
}

std::vector<std::filesystem::path> OwnMaterialFolder::files() const {
    std::vector<std::filesystem::path> paths =
        folder_.empty() ? std::vector<std::filesystem::path>() : contents_of(folder_);
    std::erase_if(paths, [](const std::filesystem::path& path) { return path.extension() != ".toml"; });
    return paths;
}

void OwnMaterialFolder::scan(std::vector<std::string>& complaints) {
    std::erase_if(texts_, [&](const auto& entry) { return !unwritten_.contains(entry.first); });
    std::erase_if(unread_, [&](const std::string& name) { return !unwritten_.contains(name); });
    paths_.clear();
    for (const std::filesystem::path& path : files()) {
        try {
            std::string text = read_file(path, largest_text_file);
            const std::string name = OwnMaterialFile(text, path.string()).name();
            if (!paths_.emplace(name, path).second)
                throw InputError({path.string()}, fmt::format("{} has '{}' too. Keep one of them.",
                                                              paths_.at(name).filename().string(), name));
            if (!unwritten_.contains(name)) texts_[name] = std::move(text);
        } catch (const InputError& error) {
            complaints.push_back(std::string(error.what()) + " That file is left out.");
        }
    }
}

std::filesystem::path OwnMaterialFolder::path_of(const std::string& name) const {
    if (const auto known = paths_.find(name); known != paths_.end()) return known->second;
    // Two names must never share a file, even where the disk ignores case or the letters had to be replaced.
    const bool is_plain =
        as_file_name(name) == name && std::ranges::all_of(name, [](char c) { return (c & 0x80) == 0; });
    const std::string stem =
        is_plain ? name : fmt::format("{} {:08x}", as_file_name(name), XXH32(name.data(), name.size(), 0));
    return free_path(folder_, stem, ".toml");
}

MaterialTexts OwnMaterialFolder::change(const MaterialTexts& texts) {
    MaterialTexts replaced;
    for (const auto& [name, text] : texts) {
        replaced[name] = std::exchange(texts_[name], text);
        if (text.empty()) texts_.erase(name);
        unwritten_.insert(name);
    }
    return replaced;
}

void OwnMaterialFolder::flush() {
    if (folder_.empty()) return;
    // Writes come before removals, so that a renamed material is safe under its new name before its old file
    // goes.
    for (const bool writes : {true, false})
        for (const auto& [name, text] : unwritten()) {
            if (text.empty() == writes) continue;
            if (unread_.contains(name) && paths_.contains(name)) {
                move_path(paths_[name], free_path(folder_, paths_[name].filename().string(), ".unread"));
                paths_.erase(name);
            }
            unread_.erase(name);
            if (writes) {
                const std::filesystem::path path = path_of(name);
                make_folder(folder_, "Your material '" + name + "'");
                replace_file(path, text, "Your material '" + name + "'");
                paths_[name] = path;
            } else if (const auto stored = paths_.find(name); stored != paths_.end()) {
                erase_path(stored->second);
                paths_.erase(stored);
            }
            unwritten_.erase(name);
        }
}

MaterialTexts OwnMaterialFolder::unwritten() const {
    MaterialTexts texts;
    for (const std::string& name : unwritten_) texts[name] = texts_.contains(name) ? texts_.at(name) : "";
    return texts;
}

}  // namespace scree
