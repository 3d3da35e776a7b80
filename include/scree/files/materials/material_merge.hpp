#pragma once

#include "scree/world/catalogue.hpp"
#include "scree/world/translation.hpp"

namespace scree {

/// Adds the materials of `extra` that `library` lacks, and their reactions. With `needed`, only those that a
/// world of these can come to hold.
MaterialLibrary with_missing(MaterialLibrary library, const Catalogue& extra,
                             const std::optional<std::vector<std::string>>& needed = {});

/// The materials and reactions of `after` that `before` lacks, or has otherwise.
MaterialLibrary changes_between(const MaterialLibrary& before, MaterialLibrary after);

/// Whether a reaction names a material, on either side of it.
bool mentions(const Reaction& reaction, std::string_view name);

void rename(MaterialLibrary& library, const Renaming& renaming);

/// Its reactions go with it, and what turned into it turns into nothing.
void remove(MaterialLibrary& library, const std::string& name);

}  // namespace scree
