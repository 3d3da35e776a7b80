#pragma once

#include "scree/script/runner.hpp"

namespace scree {

/// Returns the class of the `atom` that a material's script is given. Its object is a `ScriptView`.
const ScriptClass& atom_class();

}  // namespace scree
