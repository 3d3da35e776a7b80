#pragma once

#include "app/widgets/fields.hpp"
#include "scree/script/script.hpp"

namespace scree {

/// A field of many lines for a script, with line numbers, and an error beside its line. It fills the width of
/// its panel. Returns whether the text changed. ImGui::IsItemActive tells afterward whether it has the focus.
bool code_field(const char* name, std::string& code, float height, const std::optional<ScriptError>& error);

}  // namespace scree
