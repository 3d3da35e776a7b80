#pragma once

#include <set>

#include "scree/world/catalogue.hpp"
#include "scree/world/translation.hpp"

namespace scree {

/// The names that a reference may have: those of the materials, `empty`, and the blank one for none.
std::set<std::string> names_in(const MaterialLibrary& library);

/// Adds the materials of `extra` that `library` lacks, and the reactions of `extra` that name one of those.
MaterialLibrary with_missing(MaterialLibrary library, const MaterialLibrary& extra);
/// The same, for only those materials that a world of the `needed` can come to hold.
MaterialLibrary with_missing(MaterialLibrary library, const Catalogue& extra,
                             std::span<const std::string> needed);

/// The materials that a world of the `needed` can come to hold, with the reactions that can happen among them.
MaterialLibrary part_reached(const Catalogue& catalogue, std::span<const std::string> needed);

/// The materials and reactions of `after` that `before` lacks, or has otherwise.
MaterialLibrary changes_between(const MaterialLibrary& before, MaterialLibrary after);

/// Makes in `library` the changes that lead from `before` to `after`, key by key, and leaves all else in it as
/// it is. A new material does not replace another of its name. The result may name materials that were removed.
/// Throws InputError if keys come to contradict each other.
MaterialLibrary changed_likewise(MaterialLibrary library, const MaterialLibrary& before,
                                 const MaterialLibrary& after);

/// Replaces the reaction of the same pair where it stands, so that later and narrower ones still win. If there
/// is none, it adds this one.
void set_reaction(std::vector<Reaction>& reactions, Reaction reaction);

/// A reaction that takes the place of one with this pair, and never happens.
Reaction stopped(const Reaction& reaction);

/// Whether a reaction names a material anywhere in it.
bool mentions(const Reaction& reaction, std::string_view name);

void rename(MaterialLibrary& library, const Renaming& renaming);

/// Its reactions go with it, and what turned into it turns into nothing.
void remove(MaterialLibrary& library, const std::string& name);

/// Removes, in the same way, each product that the library does not define.
void drop_undefined_products(MaterialLibrary& library);

}  // namespace scree
