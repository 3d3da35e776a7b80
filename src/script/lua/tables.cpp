#include "script/lua/tables.hpp"

#include <fmt/format.h>

#include "script/lua/config.hpp"
#include "script/lua/core.hpp"

namespace scree::lua {
namespace {

using StoredKind = StoredValue::Kind;

std::string name_of(const StoredValue& key) {
    return key.kind == StoredKind::Text   ? key.text
           : key.kind == StoredKind::Real ? fmt::format("{}", key.real)
                                          : std::to_string(key.integer);
}

/// Calls `visit` with each key of a table in order, while the key's value is on top of the stack.
void for_each_entry(lua_State* lua, int index, auto visit) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 4, nullptr);
    // NOLINTNEXTLINE(misc-const-correctness): a visitor may move from the key
    for (StoredValue& key : sorted_keys(lua, index)) {
        push(lua, key);
        lua_rawget(lua, index);
        visit(key);
        lua_pop(lua, 1);
    }
}

Value read_value(lua_State* lua, int index, const std::string& key, int depth) {
    constexpr int deepest = 4;
    spend(20);
    Value value{.key = key};
    StoredValue scalar = scalar_at(lua, index);
    if (lua_istable(lua, index)) {
        if (depth > deepest) value.refuse("is nested too deeply.");
        value.kind = lua_rawlen(lua, index) > 0 ? Value::Kind::List : Value::Kind::Table;
        for_each_entry(lua, index, [&](const StoredValue& each) {
            const bool is_next =
                each.kind == StoredKind::Integer && each.integer == std::ssize(value.children) + 1;
            if (value.kind == Value::Kind::List ? !is_next : each.kind != StoredKind::Text)
                value.refuse("must have either named keys or a plain list, with no nil in it.");
            value.children.push_back(read_value(lua, -1, is_next ? key : each.text, depth + 1));
        });
    } else if (scalar.kind == StoredKind::Text) {
        value.kind = Value::Kind::Text;
        value.words = std::move(scalar.text);
    } else if (scalar.kind != StoredKind::Table) {
        value.kind = scalar.kind == StoredKind::Flag ? Value::Kind::Flag : Value::Kind::Number;
        value.amount = scalar.kind == StoredKind::Real ? scalar.real : static_cast<double>(scalar.integer);
        if (scalar.kind == StoredKind::Integer) value.exact = scalar.integer;
    }
    return value;
}

void read_entries(lua_State* lua, int index, int depth, Store& store) {
    for_each_entry(lua, index, [&](StoredValue& key) {
        StoredValue value = scalar_at(lua, -1);
        const bool is_table = lua_istable(lua, -1);
        if ((value.kind == StoredKind::Table && !is_table) || std::isnan(value.real))
            fail(fmt::format("'{}' in the store is {}. It can hold numbers, text, booleans and tables.",
                             name_of(key), value.kind == StoredKind::Real ? "not a number" : "a function"));
        if (depth == script_limits::store_depth)
            fail(fmt::format("the store has tables more than {} deep, or a table within itself.", depth));
        if (store.entries.size() == script_limits::store_values)
            fail(fmt::format("the store has more than {} values.", script_limits::store_values));
        store.entries.push_back({depth, std::move(key), std::move(value)});
        if (is_table) read_entries(lua, -1, depth + 1, store);
    });
}

/// Pushes a table of the entries at one depth, and removes those and their contents from the front of the span.
void push_entries(lua_State* lua, std::span<const Store::Entry>& entries, int depth) {
    luaL_checkstack(lua, 4, nullptr);
    lua_newtable(lua);
    while (!entries.empty() && entries.front().depth == depth) {
        const Store::Entry& entry = entries.front();
        entries = entries.subspan(1);
        spend(10);
        push(lua, entry.key);
        entry.value.kind == StoredKind::Table ? push_entries(lua, entries, depth + 1) : push(lua, entry.value);
        lua_rawset(lua, -3);
    }
}

}  // namespace

StoredValue scalar_at(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
        case LUA_TBOOLEAN: return {StoredKind::Flag, lua_toboolean(lua, index)};
        case LUA_TNUMBER:
            if (lua_isinteger(lua, index) != 0) return {StoredKind::Integer, lua_tointeger(lua, index)};
            return {.kind = StoredKind::Real, .real = lua_tonumber(lua, index)};
        case LUA_TSTRING: {
            std::size_t length = 0;
            const char* text = lua_tolstring(lua, index, &length);
            spend(static_cast<std::int64_t>(length / 4));
            return {.kind = StoredKind::Text, .text = {text, length}};
        }
        default: return {};
    }
}

void push(lua_State* lua, const StoredValue& value) {
    switch (value.kind) {
        case StoredKind::Integer: return lua_pushinteger(lua, value.integer);
        case StoredKind::Real: return lua_pushnumber(lua, value.real);
        case StoredKind::Text: return void(lua_pushlstring(lua, value.text.data(), value.text.size()));
        case StoredKind::Flag: return lua_pushboolean(lua, value.integer != 0 ? 1 : 0);
        case StoredKind::Table: return lua_newtable(lua);
    }
}

std::vector<StoredValue> sorted_keys(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    // A table whose entries have been removed takes as long to go through as it did when it was full.
    spend(capacity_of(lua, index) / 4);
    std::vector<StoredValue> keys;
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        spend(20);
        keys.push_back(scalar_at(lua, -2));
    }
    std::ranges::sort(keys, std::less());
    return keys;
}

Value value_at(lua_State* lua, int index, const std::string& key) {
    return read_value(lua, index, key, 0);
}

void push(lua_State* lua, const Value& value) {
    spend(20);
    luaL_checkstack(lua, 3, nullptr);
    if (value.kind == Value::Kind::Flag) return lua_pushboolean(lua, value.amount != 0 ? 1 : 0);
    if (value.kind == Value::Kind::Number)
        return value.exact ? lua_pushinteger(lua, *value.exact) : lua_pushnumber(lua, value.amount);
    if (value.kind == Value::Kind::Text)
        return void(lua_pushlstring(lua, value.words.data(), value.words.size()));
    const bool is_list = value.kind == Value::Kind::List;
    const auto count = static_cast<int>(value.children.size());
    lua_createtable(lua, is_list ? count : 0, is_list ? 0 : count);
    for (int position = 1; const Value& child : value.children) {
        push(lua, child);
        is_list ? lua_rawseti(lua, -2, position++) : lua_setfield(lua, -2, child.key.c_str());
    }
}

Store store_at(lua_State* lua, int index) {
    Store store;
    read_entries(lua, index, 0, store);
    if (!store.is_valid())
        fail(fmt::format("the store has more than {} bytes of text, or more than {} in one string.",
                         script_limits::store_bytes, script_limits::longest_text));
    return store;
}

void push(lua_State* lua, const Store& store) {
    std::span entries(store.entries);
    push_entries(lua, entries, 0);
}

}  // namespace scree::lua
