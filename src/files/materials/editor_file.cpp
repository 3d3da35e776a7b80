#include "files/materials/editor_file.hpp"

#include "files/materials/material_tables.hpp"
#include "files/saves/version2/version2.hpp"
#include "scree/base/text.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/file_names.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"

namespace scree {
namespace {

OwnMaterials read_editor_file(const std::filesystem::path& path, const MaterialLibrary& library) {
    const std::string text = read_file(path, largest_text_file);
    const Value root = parse_document(text, path.string());
    Fields fields(root);
    const Value* tables = fields.find("material");
    MaterialLibrary read{library.materials, {}};
    read_material_tables(tables, read);
    read_reaction_tables(fields.find("reaction"), read.reactions);
    fields.finish();
    for (const Renaming& renaming : version2::renamings_in(text)) rename(read, {renaming.to, renaming.from});

    OwnMaterials own;
    for (const Value& table : tables != nullptr ? std::span(tables->entries()) : std::span<const Value>()) {
        const std::string name = normalize_name(table.key);
        if (read.find(name) == nullptr) continue;
        own[name].material = *read.find(name);
        // The editor always wrote every key. So a table without `category` was added by hand, and is an edit
        // that changes only the keys that it has.
        if (library.find(name) != nullptr && Fields(table).find("category") == nullptr)
            own[name].original = *library.find(name);
    }
    for (const Reaction& reaction : read.reactions) {
        auto holder =
            std::ranges::find_if(own, [&](const auto& entry) { return mentions(reaction, entry.first); });
        if (holder == own.end() && !own.empty()) holder = own.begin();
        if (holder != own.end()) holder->second.reactions.push_back(reaction);
    }
    return own;
}

}  // namespace

void migrate_editor_files(const std::filesystem::path& data_folder, const MaterialLibrary& library,
                          OwnMaterialFolder& own, std::vector<std::string>& complaints) {
    std::vector<std::filesystem::path> paths = contents_of(data_folder);
    // In this order the current file comes first, so its materials win over those that were set aside.
    std::ranges::reverse(paths);
    for (const std::filesystem::path& path : paths) {
        const std::string name = path.filename().string();
        if (name != "my materials.toml" &&
            !(name.starts_with("my materials, unread ") && name.ends_with(".toml")))
            continue;
        try {
            MaterialTexts texts = changed_files({}, read_editor_file(path, library), library);
            std::erase_if(texts, [&](const auto& entry) { return own.texts().contains(entry.first); });
            own.change(texts);
            own.flush();
            move_path(path, free_path(data_folder, name, ".old"));
        } catch (const InputError& error) {
            complaints.push_back(std::string(error.what()) + " That file is left out.");
        } catch (const std::runtime_error& error) {
            complaints.emplace_back(error.what());
        }
    }
}

}  // namespace scree
