#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "scree/world/material.hpp"

namespace scree {

/// A material that the player has made in the editor, or their edits of one that something else defines.
struct OwnMaterial {
    Material material;
    std::optional<Material> original;  ///< for an edit: the material without it
    std::vector<Reaction> reactions;   ///< those that the player has added or changed while editing it

    bool is_made() const { return !original.has_value(); }
    /// As a material file. An edit has only the keys that differ, so that it follows its original in all
    /// others.
    std::string text() const;
};

/// By name.
using OwnMaterials = std::map<std::string, OwnMaterial>;

/// The text of each material's file, by the material's name. An empty text stands for no file.
using MaterialTexts = std::map<std::string, std::string>;

/// The files that have to change for `before` to become `after`. Each carries the definitions that it refers
/// to, taken from `known`, so that it still loads once the mod or the world that brought them is gone.
MaterialTexts changed_files(const OwnMaterials& before, const OwnMaterials& after,
                            const MaterialLibrary& known);

/// The folder of the player's own materials, with one file for each. Several windows may share it.
class OwnMaterialFolder {
public:
    /// With an empty path, nothing is read or written.
    explicit OwnMaterialFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

    std::vector<std::filesystem::path> files() const;
    /// Reads the files again. One that cannot be read gets a complaint, and is never overwritten.
    void scan(std::vector<std::string>& complaints);
    /// Says that a material's file could not be used. If it is ever replaced, it stays, with `.unread` after
    /// its name.
    void note_unread(const std::string& name) { unread_.insert(name); }
    /// What the last scan found, with the changes since.
    const MaterialTexts& texts() const { return texts_; }
    std::filesystem::path path_of(const std::string& name) const;

    /// Takes effect at once, and reaches the disk with `flush`. Returns the texts that it replaces.
    MaterialTexts change(const MaterialTexts& texts);
    /// Writes the changed files, and no others. Throws for one that cannot be written, which the next call
    /// tries again.
    void flush();
    /// The changes that have yet to reach the disk.
    MaterialTexts unwritten() const;

private:
    std::filesystem::path folder_;
    MaterialTexts texts_;
    std::map<std::string, std::filesystem::path> paths_;
    std::set<std::string> unwritten_;
    std::set<std::string> unread_;
};

}  // namespace scree
