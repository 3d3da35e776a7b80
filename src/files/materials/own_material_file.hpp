#pragma once

#include "files/text/document.hpp"
#include "scree/files/materials/own_materials.hpp"

namespace scree {

/// The file of one of the player's own materials. It is a material file with exactly one material. If that has
/// `base = false`, the player made it, and otherwise it is an edit. The methods throw InputError.
class OwnMaterialFile {
public:
    OwnMaterialFile(std::string_view text, const std::string& file);

    const std::string& name() const { return name_; }
    bool is_made() const { return is_made_; }
    /// Reads the material's keys into the library. Returns it along with the file's reactions.
    OwnMaterial apply_to(MaterialLibrary& library) const;
    const MaterialLibrary& needs() const { return needs_; }

private:
    Value materials_;
    std::string name_;
    bool is_made_ = false;
    std::vector<Reaction> reactions_;
    MaterialLibrary needs_;
};

}  // namespace scree
