#include <fmt/format.h>

#include "scree/base/text.hpp"
#include "script/interpreter.hpp"
#include "script/lua/config.hpp"
#include "script/lua/library.hpp"
#include "script/lua/tables.hpp"

namespace scree {

void Call::refuse(const std::string& cause) const {
    lua::fail(fmt::format("{}{}{} {}", owner_.name, member_.call != nullptr ? ':' : '.', member_.name, cause));
}

void Call::refuse_argument(int argument, const std::string& wanted) const {
    const int index = index_of(argument);
    const std::string given = lua_isnumber(lua_, index) != 0 ? lua_tostring(lua_, index)
                              : has(argument)                ? fmt::format("a {}", luaL_typename(lua_, index))
                                                             : "nil";
    refuse(member_.call != nullptr
               ? fmt::format("needs {} as its argument {}, and got {}.", wanted, argument, given)
               : fmt::format("must be {}, and not {}.", wanted, given));
}

void Call::spend(std::int64_t instructions) {
    lua::spend(instructions);
}

bool Call::has(int argument) const {
    return !lua_isnoneornil(lua_, index_of(argument));
}

double Call::number(int argument, double low, double high) const {
    int is_number = 0;
    const double value = lua_tonumberx(lua_, index_of(argument), &is_number);
    if (is_number == 0 || std::isnan(value) || value < low || value > high)
        refuse_argument(argument,
                        std::isinf(high) ? "a number" : fmt::format("a number from {} to {}", low, high));
    return value;
}

std::int64_t Call::integer(int argument, std::int64_t low, std::int64_t high) const {
    int is_integer = 0;
    const std::int64_t value = lua_tointegerx(lua_, index_of(argument), &is_integer);
    if (is_integer == 0 || value < low || value > high)
        refuse_argument(argument, fmt::format("a whole number from {} to {}", low, high));
    return value;
}

int Call::coordinate(int argument) const {
    constexpr int farthest = 1'000'000'000;
    if (const int index = index_of(argument); lua_isinteger(lua_, index) != 0)
        return static_cast<int>(std::clamp<lua_Integer>(lua_tointeger(lua_, index), -farthest, farthest));
    return static_cast<int>(
        std::floor(std::clamp<double>(number(argument, -HUGE_VAL, HUGE_VAL), -farthest, farthest)));
}

std::string_view Call::text(int argument) const {
    if (lua_type(lua_, index_of(argument)) != LUA_TSTRING) refuse_argument(argument, "text in quotes");
    std::size_t length = 0;
    const char* text = lua_tolstring(lua_, index_of(argument), &length);
    lua::charge(static_cast<std::int64_t>(length / 4));
    return {text, length};
}

std::string Call::message(int argument) const {
    if (!has(argument)) return "";
    spend(100);
    std::size_t length = 0;
    const char* text = luaL_tolstring(lua_, index_of(argument), &length);
    std::string line = as_one_line({text, length}, script_limits::longest_message);
    lua_pop(lua_, 1);
    return line;
}

Value Call::table(int argument) const {
    if (!lua_istable(lua_, index_of(argument))) refuse_argument(argument, "a table in braces");
    return lua::value_at(lua_, index_of(argument), member_.name);
}

void Call::give(bool flag) {
    lua_pushboolean(lua_, flag ? 1 : 0);
    ++results_;
}

void Call::give(std::int64_t integer) {
    lua_pushinteger(lua_, integer);
    ++results_;
}

void Call::give(double number) {
    lua_pushnumber(lua_, number);
    ++results_;
}

void Call::give(const std::string& text) {
    lua_pushlstring(lua_, text.data(), text.size());
    ++results_;
}

void Call::give(const Value& value) {
    lua::push(lua_, value);
    ++results_;
}

void Call::random(Call& call) {
    call.results_ = lua::push_random(call.lua_, call.index_of(1));
}

/// The table is built afresh in each call that uses it, so it is the same after a rewind as before.
void Call::read_store(Call& call) {
    if (lua_rawgeti(call.lua_, LUA_REGISTRYINDEX, Interpreter::store_key) != LUA_TTABLE) {
        const std::shared_ptr<const Store>& store = *call.context_.store;
        store ? lua::push(call.lua_, *store) : lua_newtable(call.lua_);
        lua_pushvalue(call.lua_, -1);
        lua_rawseti(call.lua_, LUA_REGISTRYINDEX, Interpreter::store_key);
    }
    call.results_ = 1;
}

void Call::write_store(Call& call) {
    if (!lua_istable(call.lua_, call.index_of(1))) call.refuse_argument(1, "a table in braces");
    lua_pushvalue(call.lua_, call.index_of(1));
    lua_rawseti(call.lua_, LUA_REGISTRYINDEX, Interpreter::store_key);
}

}  // namespace scree
