#pragma once

#include "app/editing/catalogue_editor.hpp"
#include "app/panels/materials/material_form.hpp"
#include "app/panels/panels.hpp"
#include "app/panels/script_pane.hpp"

namespace scree {

/// The panel that edits the brush's material, its reactions and its script, while the world runs.
class MaterialEditor {
public:
    MaterialEditor(const Game& game, Brush& brush, CatalogueEditor& catalogue_editor, Console& console,
                   UiState& ui)
        : game_(game),
          brush_(brush),
          catalogue_editor_(catalogue_editor),
          ui_(ui),
          script_pane_(console, ui.requests) {}

    void draw(Gui& gui, FreeArea& space);

private:
    void draw_header();
    void draw_keys(const Gui& gui);
    void draw_script(Gui& gui);
    void draw_reactions(const Gui& gui);

    const Game& game_;
    Brush& brush_;
    CatalogueEditor& catalogue_editor_;
    UiState& ui_;

    ScriptPane script_pane_;
    bool shows_script_ = false;
    SharedCatalogue source_;  ///< The catalogue that `draft_` is a copy of.
    MaterialLibrary draft_;
    MaterialNames names_;
    bool is_dirty_ = false;
    std::string new_name_;
};

}  // namespace scree
