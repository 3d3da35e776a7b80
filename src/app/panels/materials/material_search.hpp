#pragma once

#include "scree/world/materials/catalogue.hpp"

namespace scree {

/// A search term, such as "flammable", with the test that says which materials it applies to.
struct Trait {
    std::string_view word;
    bool (*holds)(const Material&);
};
std::span<const Trait> traits();

/// Returns the materials that match every word of a search. Matches by name come first, the shortest name
/// first. Matches by trait, tag or category follow, and matches in the description come last.
std::vector<const Material*> search_materials(const std::string& search, const Catalogue& catalogue);

}  // namespace scree
