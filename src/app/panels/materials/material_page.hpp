#pragma once

#include "app/panels/materials/material_facts.hpp"
#include "app/panels/panels.hpp"

namespace scree {

/// The panel that describes the brush's material from its data, with links to related materials.
class MaterialPage {
public:
    MaterialPage(const Game& game, Editor& editor, UiState& ui, Settings& settings)
        : game_(game), editor_(editor), ui_(ui), settings_(settings) {}

    void draw(Gui& gui, FreeArea& space);

private:
    void show_material(const Material& material, const SharedCatalogue& catalogue);
    void follow_link(const std::string& name);
    void draw_fact(const Fact& fact);
    void draw_link_buttons(const std::vector<Fact>& facts);
    void draw_sections(const Gui& gui, const Material& material);

    const Game& game_;
    Editor& editor_;
    UiState& ui_;
    Settings& settings_;

    SharedCatalogue catalogue_;
    /// The history for the Back button. The last name is the one on show.
    std::vector<std::string> visited_;
    std::vector<std::pair<const char*, std::vector<Fact>>> sections_;
};

}  // namespace scree
