#include "scree/script/store.hpp"

#include <cmath>

#include "scree/script/limits.hpp"

namespace scree {

std::size_t Store::bytes_of_text() const {
    std::size_t bytes = 0;
    for (const Entry& entry : entries) bytes += entry.key.text.size() + entry.value.text.size();
    return bytes;
}

bool Store::is_valid() const {
    const auto is_sound = [](const StoredValue& value) {
        return !std::isnan(value.real) && value.text.size() <= script_limits::longest_text;
    };
    int deepest_next = 0;
    for (const auto& [depth, key, value] : entries) {
        if (depth < 0 || depth > deepest_next || depth >= script_limits::store_depth ||
            key.kind == StoredValue::Kind::Table || !is_sound(key) || !is_sound(value))
            return false;
        deepest_next = depth + (value.kind == StoredValue::Kind::Table ? 1 : 0);
    }
    return entries.size() <= script_limits::store_values && bytes_of_text() <= script_limits::store_bytes;
}

}  // namespace scree
