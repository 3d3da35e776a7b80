#pragma once

#include "app/editing/editor.hpp"
#include "app/storage/storage.hpp"

namespace scree {

/// The operations behind the material editor. Each change is applied both to the open world's materials and to
/// the player's own, which may differ from the world's. Only the keys and reactions that it touches change in
/// either. A change that is refused is reported as a notice.
class CatalogueEditor {
public:
    CatalogueEditor(Game& game, Editor& editor, Settings& settings, Storage& storage, Notices& notices)
        : game_(game), editor_(editor), settings_(settings), storage_(storage), notices_(notices) {}

    /// Applies an edited copy of the world's materials, from which it takes the brush's material and all the
    /// reactions.
    void edit(const MaterialLibrary& draft);

    // These four act on the brush's material.
    /// With an empty `name`, the copy is named after the original with a number.
    void copy(const std::string& name);
    void rename(const std::string& name);
    void remove();
    /// Drops the player's edits, and gives the world the material as Scree or its mod defines it.
    void restore();

    /// Whether the player made a material of this name.
    bool is_made(const std::string& name) const;
    /// Writes all that differs from the built-in materials as a material file.
    void export_changes(const MaterialLibrary& draft);
    /// Reads the material files and the scene's Lua files again if any has changed. Returns whether there is
    /// anything new to show.
    bool reload_changed_files();

private:
    /// Calls `prepare` to fill in a change, and applies that as one undo step.
    void apply(auto prepare);

    Game& game_;
    Editor& editor_;
    Settings& settings_;
    Storage& storage_;
    Notices& notices_;
};

}  // namespace scree
