#pragma once

#include "scree/world/catalogue.hpp"

namespace scree {

/// A word that finds the materials of which it is true.
struct Trait {
    std::string_view word;
    bool (*holds)(const Material&);
};
std::span<const Trait> traits();

/// Those that every word fits. First come those that it names, the closest first; then those that have it as a
/// trait, a tag or a category; and last those whose descriptions have it.
std::vector<const Material*> search_materials(const std::string& search, const Catalogue& catalogue);

}  // namespace scree
