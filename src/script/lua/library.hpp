#pragma once

struct lua_State;

namespace scree::lua {

/// Pushes a new table of globals. It starts empty, and gets a short list of functions that can do no harm.
void push_globals(lua_State* lua);

/// Does what Lua's `math.random` does, with the world's random numbers. Its arguments start at `first`.
int push_random(lua_State* lua, int first);

}  // namespace scree::lua
