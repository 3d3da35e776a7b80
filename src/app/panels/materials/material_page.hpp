#pragma once

#include "app/panels/materials/material_facts.hpp"
#include "app/panels/panels.hpp"

namespace scree {

/// All that the data says of the brush's material, with links to the others.
class MaterialPage {
public:
    void draw(Gui& gui, Session& session, FreeArea& space);

private:
    void show_material(const Material& material, const SharedCatalogue& catalogue);

    SharedCatalogue catalogue_;
    std::vector<std::string> visited_;  ///< the last is the one that shows
    std::vector<std::pair<const char*, std::vector<Fact>>> sections_;
};

}  // namespace scree
