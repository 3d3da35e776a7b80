#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "scree/world/materials/material.hpp"

namespace scree {

/// A material that the player has made in the editor, or their edits of one that something else defines.
struct OwnMaterial {
    Material material;
    std::optional<Material> original;  ///< For an edit, this is the material as it was before.
    /// The reactions that the player has added or changed while editing this material.
    std::vector<Reaction> reactions;

    bool is_made() const { return !original.has_value(); }
    /// Returns the text of its material file. An edit has only the keys that differ, so that it follows its
    /// original in all others.
    std::string text() const;
};

/// The player's own materials, by name.
using OwnMaterials = std::map<std::string, OwnMaterial>;

/// The text of each material's file, by the material's name. An empty text stands for no file.
using MaterialTexts = std::map<std::string, std::string>;

/// Returns the files that have to change for `before` to become `after`. Each carries the definitions that it
/// refers to, taken from `known`, so that it still loads once the mod or the world that brought them is gone.
MaterialTexts changed_files(const OwnMaterials& before, const OwnMaterials& after,
                            const MaterialLibrary& known);

/// The folder of the player's own materials, with one file for each. Several windows may share it.
class OwnMaterialFolder {
public:
    /// With an empty path, nothing is read or written.
    explicit OwnMaterialFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

    std::vector<std::filesystem::path> files() const;
    /// Reads the files again. A file that cannot be read adds a message to `complaints`, and is never
    /// overwritten.
    void scan(std::vector<std::string>& complaints);
    /// Records that a material's file could not be used. If the material is written later, the old file is
    /// kept, with `.unread` after its name.
    void note_unread(const std::string& name) { unread_.insert(name); }
    /// Returns the texts that the last `scan` found, with any later changes applied.
    const MaterialTexts& texts() const { return texts_; }
    std::filesystem::path path_of(const std::string& name) const;

    /// Changes texts in memory; `flush` writes them to the disk. Returns the texts that were replaced.
    MaterialTexts change(const MaterialTexts& texts);
    /// Writes the changed files, and no others. Throws for one that cannot be written, which the next call
    /// tries again.
    void flush();
    /// Returns the changes that have yet to reach the disk.
    MaterialTexts unwritten() const;

private:
    std::filesystem::path folder_;
    MaterialTexts texts_;
    std::map<std::string, std::filesystem::path> paths_;
    std::set<std::string> unwritten_;
    std::set<std::string> unread_;
};

}  // namespace scree
