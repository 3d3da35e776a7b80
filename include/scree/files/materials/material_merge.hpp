#pragma once

#include <set>

#include "scree/world/materials/catalogue.hpp"
#include "scree/world/materials/translation.hpp"

namespace scree {

/// Returns the names that may be referred to: those of the library's materials, "empty", and "" for none.
std::set<std::string> names_in(const MaterialLibrary& library);

/// Adds the materials of `extra` that `library` lacks, and the reactions of `extra` that name one of those.
MaterialLibrary with_missing(MaterialLibrary library, const MaterialLibrary& extra);
/// Like the function above, but adds only the materials that can arise in a world that holds the `needed` ones.
MaterialLibrary with_missing(MaterialLibrary library, const Catalogue& extra,
                             std::span<const std::string> needed);

/// Returns the materials that can arise in a world that holds the `needed` ones, and the reactions among them.
MaterialLibrary part_reached(const Catalogue& catalogue, std::span<const std::string> needed);

/// Returns the materials and reactions of `after` that are new or changed since `before`.
MaterialLibrary changes_between(const MaterialLibrary& before, MaterialLibrary after);

/// A three-way merge. It applies to `library` the changes that lead from `before` to `after`, key by key, and
/// leaves all else as it is. A new material does not replace another of its name. The result may refer to
/// materials that were removed. Throws InputError if the merged keys contradict each other.
MaterialLibrary changed_likewise(MaterialLibrary library, const MaterialLibrary& before,
                                 const MaterialLibrary& after);

/// Replaces the reaction that has the same pair of reactants, or appends this one if there is none. The
/// replacement keeps its position in the list, so that later and narrower reactions still override it.
void set_reaction(std::vector<Reaction>& reactions, Reaction reaction);

/// Returns a reaction with the same reactants and a chance of zero, which disables `reaction` by overriding it.
Reaction stopped(const Reaction& reaction);

/// Returns whether a reaction names a material in any of its keys.
bool mentions(const Reaction& reaction, std::string_view name);

void rename(MaterialLibrary& library, const Renaming& renaming);

/// Removes a material, and the reactions that mention it. What turned into it then turns into nothing.
void remove(MaterialLibrary& library, const std::string& name);

/// Calls `remove` for each product that the library refers to but does not define.
void drop_undefined_products(MaterialLibrary& library);

}  // namespace scree
