#pragma once

#include "app/panels/materials/material_facts.hpp"
#include "app/panels/panels.hpp"

namespace scree {

/// All that the data says of the brush's material, with links to the others.
class MaterialPage {
public:
    MaterialPage(const Game& game, Editor& editor, UiState& ui, Settings& settings)
        : game_(game), editor_(editor), ui_(ui), settings_(settings) {}

    void draw(Gui& gui, FreeArea& space);

private:
    void show_material(const Material& material, const SharedCatalogue& catalogue);
    void follow_link(const std::string& name);
    void draw_fact(const Fact& fact);

    const Game& game_;
    Editor& editor_;
    UiState& ui_;
    Settings& settings_;

    SharedCatalogue catalogue_;
    std::vector<std::string> visited_;  ///< the last is the one that shows
    std::vector<std::pair<const char*, std::vector<Fact>>> sections_;
};

}  // namespace scree
