#pragma once

// Includes Lua's headers, with the settings that make it safe and give one result on every platform. Include
// this, and never those headers.

#include <cmath>
#include <cstdio>
#include <type_traits>

#include "scree/base/elementary.hpp"
#include "script/lua/meter.hpp"

namespace scree::lua {

/// Stands in for `snprintf` in Lua. It hides addresses and the sign of a NaN, which differ between platforms.
template <class Item>
int print_item(char* buffer, std::size_t size, const char* format, Item item) {
    charge(std::is_floating_point_v<Item> ? 100 : 10);
    if constexpr (std::is_void_v<std::remove_pointer_t<Item>>) return std::snprintf(buffer, size, "?");
    if constexpr (std::is_floating_point_v<Item>)
        if (std::isnan(item)) return std::snprintf(buffer, size, "nan");
    return std::snprintf(buffer, size, format, item);
}

}  // namespace scree::lua

// NOLINTBEGIN(readability-identifier-naming): these names are Lua's
#define LUA_CORE
#define LUA_LIB
// Text is never taken for a number, since that would be work that no instruction counts.
#define LUA_NOCVTS2N
#define LUAI_MAXCCALLS 100
#define luai_makeseed(L) 0x5c2ee
#define l_randomizePivot() 0x5c2eeU
#define luai_numpow(L, a, b) (scree::lua::charge(10), scree::power(a, b))

#include <luaconf.h>

#undef LUAI_MAXSTACK
#define LUAI_MAXSTACK scree::script_limits::stack_slots
// Any string that a script may build fits in a buffer on the C stack.
#undef LUAL_BUFFERSIZE
#define LUAL_BUFFERSIZE (static_cast<int>(scree::script_limits::longest_text) + 1024)
#undef l_sprintf
#define l_sprintf(buffer, size, format, item) scree::lua::print_item(buffer, size, format, item)
#undef lua_getlocaledecpoint
#define lua_getlocaledecpoint() '.'
// The C libraries differ in how they read and write hexadecimal floats. Lua has a reader of its own.
#undef lua_strx2number
#undef lua_number2strx
#define lua_number2strx(L, buffer, size, format, number) \
    (scree::lua::fail("a number cannot be written in hexadecimal with a fraction."), 0)
// NOLINTEND(readability-identifier-naming)

#include <lua.h>

#include <lauxlib.h>
#include <lualib.h>

static_assert(LUA_VERSION_RELEASE_NUM == 50407, "core.cpp relies on the internals of this release of Lua");
