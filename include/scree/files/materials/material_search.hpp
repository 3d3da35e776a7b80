#pragma once

#include "scree/world/materials/catalogue.hpp"

namespace scree {

/// A search term, such as "flammable", with the test that says which materials it applies to.
struct Trait {
    std::string_view word;
    bool (*holds)(const Material&);
};
std::span<const Trait> traits();

/// Returns the materials that match every word of a search, the best first. A word may match a name, a keyword,
/// a trait, a tag, a category or a word of the description. A word that matches nothing is taken for a typing
/// slip.
std::vector<const Material*> search_materials(const std::string& search, const Catalogue& catalogue);

}  // namespace scree
