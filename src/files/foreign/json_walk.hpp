#pragma once

#include <functional>
#include <span>
#include <string>
#include <variant>

#include "files/foreign/import.hpp"

namespace scree {

/// One step of the path from the root of a JSON document to a value in it.
struct JsonStep {
    std::string key;  ///< the key, within an object
    int index = -1;   ///< the index, within an array
};

/// The value that is visited at the end of an object or an array, after all its contents.
struct JsonEnd {};
using JsonValue = std::variant<std::nullptr_t, bool, double, std::string_view, JsonEnd>;

/// Calls `visit` with each value of a JSON text, in order. It builds no tree, which for a hostile file would
/// take many times the file's size. A text that is damaged is refused through `import`.
void walk_json(std::string_view text, const Import& import,
               const std::function<void(std::span<const JsonStep>, const JsonValue&)>& visit);

}  // namespace scree
