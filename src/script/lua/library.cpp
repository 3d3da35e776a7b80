#include "script/lua/library.hpp"

#include "scree/base/text.hpp"
#include "scree/base/trigonometry.hpp"
#include "script/lua/config.hpp"
#include "script/lua/tables.hpp"

namespace scree::lua {
namespace {

using Names = std::initializer_list<const char*>;

/// Copies some fields of one of Lua's own libraries into the table on top of the stack.
void borrow(lua_State* lua, lua_CFunction open_library, Names names) {
    lua_pushcfunction(lua, open_library);
    lua_call(lua, 0, 1);
    for (const char* name : names) {
        lua_getfield(lua, -1, name);
        lua_setfield(lua, -3, name);
    }
    lua_pop(lua, 1);
}

void define(lua_State* lua, const char* name, lua_CFunction function) {
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
}

/// Calls the function in its upvalue, and charges for the text that goes in and the values that come out.
int call_metered(lua_State* lua) {
    for (int index = lua_gettop(lua); index > 0; --index)
        spend(2 + (lua_type(lua, index) == LUA_TSTRING ? static_cast<std::int64_t>(lua_rawlen(lua, index) / 8)
                                                       : 0));
    const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    spend(results);
    return results;
}

/// `string.rep` loops for as long as it is asked to, even on empty text.
int call_repeat(lua_State* lua) {
    spend(std::max<lua_Integer>(0, luaL_checkinteger(lua, 2)));
    return call_metered(lua);
}

/// Replaces functions of the table on top of the stack with a wrapper, which has each as its upvalue.
void wrap(lua_State* lua, Names names, lua_CFunction wrapper) {
    for (const char* name : names) {
        lua_getfield(lua, -1, name);
        lua_pushcclosure(lua, wrapper, 1);
        lua_setfield(lua, -2, name);
    }
}

int print_line(lua_State* lua) {
    std::string line;
    for (int index = 1, count = lua_gettop(lua); index <= count; ++index, lua_pop(lua, 1)) {
        std::size_t length = 0;
        const char* text = luaL_tolstring(lua, index, &length);
        spend(100);
        line += (index > 1 ? "  " : "") + as_one_line({text, length}, script_limits::longest_message);
    }
    std::vector<std::string>& printed = *meter->context.printed;
    if (printed.size() < script_limits::most_printed)
        printed.push_back(abridged(line, script_limits::longest_message));
    return 0;
}

/// The iterator of `pairs`. Its upvalues are the table and its sorted keys. Item 0 of those is the position.
int next_pair(lua_State* lua) {
    const int keys = lua_upvalueindex(2);
    lua_rawgeti(lua, keys, 0);
    for (lua_Integer position = lua_tointeger(lua, -1) + 1; lua_rawgeti(lua, keys, position) != LUA_TNIL;
         ++position) {
        spend(4);
        lua_pushinteger(lua, position);
        lua_seti(lua, keys, 0);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
        lua_pop(lua, 2);
    }
    return 0;
}

int sorted_pairs(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    const std::vector<StoredValue> keys = sorted_keys(lua, 1);
    lua_createtable(lua, static_cast<int>(keys.size()), 1);
    for (int position = 1; const StoredValue& key : keys) {
        push(lua, key);
        lua_rawseti(lua, -2, position++);
    }
    lua_pushcclosure(lua, next_pair, 2);
    return 1;
}

int sorted_next(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    const std::vector<StoredValue> keys = sorted_keys(lua, 1);
    const auto key =
        lua_isnoneornil(lua, 2) ? keys.begin() : std::ranges::upper_bound(keys, scalar_at(lua, 2), std::less());
    if (key == keys.end()) return lua_pushnil(lua), 1;
    push(lua, *key);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, 1);
    return 2;
}

int give_number(lua_State* lua, double result) {
    charge(10);
    lua_pushnumber(lua, result);
    return 1;
}

template <double (*Function)(double)>
int of_one_number(lua_State* lua) {
    const double x = luaL_checknumber(lua, 1);
    // The sine of a huge angle starts with a slow division.
    charge(std::abs(x) > 1e9 ? 500 : 0);
    return give_number(lua, Function(x));
}

double sine(double x) {
    return sine_and_cosine(x).sine;
}
double cosine(double x) {
    return sine_and_cosine(x).cosine;
}
double tangent(double x) {
    return sine(x) / cosine(x);
}
double arc_sine(double x) {
    return arc_tangent(x, std::sqrt(1 - x * x));
}
double arc_cosine(double x) {
    return arc_tangent(std::sqrt(1 - x * x), x);
}

int logarithm_to_base(lua_State* lua) {
    const double x = luaL_checknumber(lua, 1);
    if (lua_isnoneornil(lua, 2)) return give_number(lua, logarithm(x));
    const double base = luaL_checknumber(lua, 2);
    const double result = logarithm(x) / logarithm(base);
    // The quotient can miss a whole number by a little, as for the logarithm of 1000 to the base 10.
    return give_number(lua, power(base, std::round(result)) == x ? std::round(result) : result);
}

void push_math(lua_State* lua) {
    lua_newtable(lua);
    borrow(lua, luaopen_math,
           {"abs", "ceil", "deg", "floor", "fmod", "huge", "max", "maxinteger", "min", "mininteger", "modf",
            "pi", "rad", "sqrt", "tointeger", "type"});
    define(lua, "sin", of_one_number<sine>);
    define(lua, "cos", of_one_number<cosine>);
    define(lua, "tan", of_one_number<tangent>);
    define(lua, "asin", of_one_number<arc_sine>);
    define(lua, "acos", of_one_number<arc_cosine>);
    define(lua, "exp", of_one_number<exponential>);
    define(lua, "log", logarithm_to_base);
    define(lua, "atan", [](lua_State* each) {
        const double y = luaL_checknumber(each, 1);
        return give_number(each, arc_tangent(y, luaL_optnumber(each, 2, 1)));
    });
    define(lua, "random", [](lua_State* each) { return push_random(each, 1); });
}

/// Pushes the string library, which lacks patterns because a match can take any time.
void push_string(lua_State* lua) {
    lua_newtable(lua);
    borrow(lua, luaopen_string, {"byte", "char", "format", "len", "lower", "rep", "reverse", "sub", "upper"});
    wrap(lua, {"byte", "format"}, call_metered);
    wrap(lua, {"rep"}, call_repeat);

    // Strings find their methods through a metatable, which still leads to the whole of Lua's library.
    lua_pushliteral(lua, "");
    lua_newtable(lua);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

}  // namespace

void push_globals(lua_State* lua) {
    lua_newtable(lua);
    borrow(lua, luaopen_base, {"assert", "error", "ipairs", "select", "tonumber", "tostring", "type"});
    wrap(lua, {"tonumber"}, call_metered);
    define(lua, "next", sorted_next);
    define(lua, "pairs", sorted_pairs);
    define(lua, "print", print_line);

    push_math(lua);
    lua_setfield(lua, -2, "math");
    push_string(lua);
    lua_setfield(lua, -2, "string");
    lua_newtable(lua);
    borrow(lua, luaopen_table, {"concat", "insert", "move", "pack", "remove", "sort", "unpack"});
    lua_setfield(lua, -2, "table");
}

int push_random(lua_State* lua, int first) {
    Random* random = meter->context.random;
    if (random == nullptr) fail("random numbers can be taken only inside a function that the game calls.");
    const int count = lua_gettop(lua) - first + 1;
    if (count == 0) return lua_pushnumber(lua, static_cast<double>(random->bits() >> 11) * 0x1p-53), 1;

    const lua_Integer low = count > 1 ? luaL_checkinteger(lua, first) : 1;
    const lua_Integer high = luaL_checkinteger(lua, count > 1 ? first + 1 : first);
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    if (high < low || span >= INT32_MAX)
        fail("the range of a random number is empty, or has over 2 billion numbers.");
    lua_pushinteger(lua, low + random->pick(static_cast<int>(span) + 1));
    return 1;
}

}  // namespace scree::lua
