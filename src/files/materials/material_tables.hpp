#pragma once

#include "files/text/document.hpp"
#include "scree/world/materials/material.hpp"

namespace scree {

// The three parts of a material file, for readers that apply them at different moments. Each takes the value
// of the key `material`, `reaction` or `needs`. The first two accept null, for a file that lacks the key.

void read_material_tables(const Value* materials, MaterialLibrary& library);
/// Throws InputError if one of these tables, which have been read into the library, has a script that does not
/// load.
void check_scripts(const Value* materials, const MaterialLibrary& library);
void read_reaction_tables(const Value* reactions, std::vector<Reaction>& list);
MaterialLibrary read_needs(const Value& needs);

}  // namespace scree
