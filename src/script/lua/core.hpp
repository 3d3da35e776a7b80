#pragma once

// The few operations that need Lua's internals.

#include <string>
#include <vector>

struct lua_State;

namespace scree::lua {

/// Returns a new state whose memory is metered, and counted in `bytes_held`. Its errors are thrown as
/// InputError.
lua_State* open_state(std::size_t& bytes_held);
/// Returns the bytes that all states hold.
std::int64_t bytes_in_use();

/// Returns the counter that Lua lowers before each instruction.
int& instruction_counter(lua_State* lua);

/// Inserts a handler into the stack at an index, where it must stay. It throws each of Lua's errors from where
/// that arose, so that its line is known.
void insert_error_handler(lua_State* lua, int index);

/// Returns the number of slots that a table has, used or not.
int capacity_of(lua_State* lua, int index);

/// Makes a value read only, along with every table and every captured variable that can be reached from it.
void freeze(lua_State* lua, int index);

/// Returns the string constants of the function on top of the stack, and of the functions within it.
std::vector<std::string> constants_of(lua_State* lua);

}  // namespace scree::lua
