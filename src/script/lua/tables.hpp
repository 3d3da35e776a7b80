#pragma once

// Conversions between Lua's tables and the engine's values. None depends on the order in which a table was
// filled.

#include "scree/base/value.hpp"
#include "scree/script/store.hpp"

struct lua_State;

namespace scree::lua {

/// Returns a number, a string or a boolean. Anything else comes back as an empty value of the kind `Table`.
StoredValue scalar_at(lua_State* lua, int index);
void push(lua_State* lua, const StoredValue& value);
std::vector<StoredValue> sorted_keys(lua_State* lua, int index);

/// `key` is the name by which messages call the value.
Value value_at(lua_State* lua, int index, const std::string& key);
void push(lua_State* lua, const Value& value);

Store store_at(lua_State* lua, int index);
void push(lua_State* lua, const Store& store);

}  // namespace scree::lua
