#pragma once

#include "app/panels/materials/material_form.hpp"
#include "app/panels/panels.hpp"

namespace scree {

/// Edits the brush's material, and its reactions, in the running world.
class MaterialEditor {
public:
    void draw(Gui& gui, Session& session, FreeArea& space);

private:
    void draw_header(Session& session);
    void draw_reactions(const Gui& gui, const Session& session);

    SharedCatalogue source_;  ///< what the draft is a copy of
    MaterialLibrary draft_;
    MaterialNames names_;
    bool is_dirty_ = false;
    std::string new_name_;
};

}  // namespace scree
