// Compiles Lua's unchanged sources as one C++ file. Macros around some of them add what a count hook cannot do:
// they meter the operations whose cost has no bound, and they refuse writes to what is frozen.

#include "script/lua/core.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cctype>
#include <cstdlib>
#include <cstring>

#include "script/lua/config.hpp"

// NOLINTBEGIN(readability-identifier-naming): the macros take the place of Lua's
#define ltable_c
#define lvm_c

// clang-format off
#include <lzio.c>
#include <lctype.c>
#include <lopcodes.c>
#include <lmem.c>
#include <lundump.c>
#include <ldump.c>
#include <lstate.c>
#include <lgc.c>
#include <llex.c>
#include <lcode.c>
#include <lparser.c>
#include <ldebug.c>
#include <lfunc.c>
#include <lobject.c>
#include <ltm.c>
#include <ldo.c>
// clang-format on

namespace scree::lua {
namespace {

/// Lua keeps this bit of an object's marks for its own tests. Here it marks an object as frozen.
constexpr int frozen_bit = TESTBIT;

bool is_frozen(const auto* object) {
    return testbit(object->marked, frozen_bit) != 0;
}

void refuse_if_frozen(const auto* object) {
    if (is_frozen(object))
        fail(fmt::format(
            "a function cannot change a global, or anything that was made outside it. Put 'local' before "
            "a variable of its own, and keep what must last in {}.",
            meter->object_class->keeps_state_in));
}

/// A key's address would decide how its table grows, and so where `#` finds the end of a list with holes.
unsigned hash_of_address() {
    if (meter != nullptr) fail("a table's keys must be numbers, text or booleans.");
    return 0;
}

int compare_bytes(const char* first, const char* second, std::size_t count) {
    charge(static_cast<std::int64_t>(count / 64));
    return std::memcmp(first, second, count);
}

int compare_text(const char* first, const char* second) {
    charge(2 + static_cast<std::int64_t>(std::strlen(first) / 32));
    return std::strcmp(first, second);
}

/// The C library divides bit by bit, which takes long if the two numbers are far apart.
double remainder_of(double dividend, double divisor) {
    charge(std::abs(dividend) > std::abs(divisor) * 0x1p64 ? 500 : 4);
    return std::fmod(dividend, divisor);
}

}  // namespace
}  // namespace scree::lua

#define memcmp scree::lua::compare_bytes
#include <lstring.c>
#undef memcmp

// Each step along a chain of colliding keys is charged, so keys that were chosen to collide gain nothing.
#undef gnext
#define gnext(node) (*(scree::lua::charge(1), &(node)->u.next))
#undef point2uint
#define point2uint(pointer) scree::lua::hash_of_address()
// A table gets its new hash part before it is changed at all, so that allocation may fail at once.
#undef luaM_newvector
#define luaM_newvector(L, count, Type)                      \
    (scree::lua::charge_slots(count), scree::lua::spend(0), \
     static_cast<Type*>(luaM_malloc_(L, (count) * sizeof(Type), 0)))
#undef luaM_reallocvector
#define luaM_reallocvector(L, block, old_count, count, Type) \
    (scree::lua::charge_slots(count),                        \
     static_cast<Type*>(luaM_realloc_(L, block, (old_count) * sizeof(Type), (count) * sizeof(Type))))
#include <ltable.c>

#undef luaV_finishfastset
#define luaV_finishfastset(L, table, slot, value)      \
    {                                                  \
        scree::lua::refuse_if_frozen(gcvalue(table));  \
        setobj2t(L, const_cast<TValue*>(slot), value); \
        luaC_barrierback(L, gcvalue(table), value);    \
    }
#define luaH_finishset(L, table, key, slot, value) \
    (scree::lua::refuse_if_frozen(table), luaH_finishset(L, table, key, slot, value))
// A table remembers where its end was last looked for. In a frozen one that would carry over between calls.
#define luaH_getn(table) \
    ((scree::lua::is_frozen(table) ? void(setlimittosize(table)) : void()), luaH_getn(table))
// The virtual machine uses this barrier only after a write to a captured variable.
#pragma push_macro("luaC_barrier")
#undef luaC_barrier
#define luaC_barrier(L, variable, value)     \
    (scree::lua::refuse_if_frozen(variable), \
     iscollectable(value) ? luaC_objbarrier(L, variable, gcvalue(value)) : void())
#define luaF_newLclosure(L, count) (scree::lua::charge_slots(1 + (count)), luaF_newLclosure(L, count))
#define luaT_getvarargs(L, call, where, wanted) \
    (scree::lua::charge((call)->u.l.nextraargs), luaT_getvarargs(L, call, where, wanted))
// The virtual machine is told that it has a hook, and so calls this before each instruction. A real hook would
// also slow down every call. The position is saved so that any failure knows its line.
#define hookmask hookmask | LUA_MASKCOUNT
#define luaG_traceexec(L, pc)    \
    (ci->u.l.savedpc = (pc) + 1, \
     l_unlikely(--(L)->hookcount == 0) ? scree::lua::meter->fail_at_limit() : void(), 1)
#define strcoll scree::lua::compare_text
#define fmod scree::lua::remainder_of
#include <lvm.c>
#undef hookmask
#pragma pop_macro("luaC_barrier")

// clang-format off
#include <lapi.c>
#include <lauxlib.c>

// Letter case does not follow the locale.
#undef tolower
#undef toupper
#define tolower(letter) static_cast<char>((letter) >= 'A' && (letter) <= 'Z' ? (letter) + 'a' - 'A' : (letter))
#define toupper(letter) static_cast<char>((letter) >= 'a' && (letter) <= 'z' ? (letter) - 'a' + 'A' : (letter))
#include <lbaselib.c>
#include <lmathlib.c>
#include <lstrlib.c>

// Every loop of the table library reads an item in each turn.
#define lua_geti(L, index, key) (scree::lua::spend(3), lua_geti(L, index, key))
#include <ltablib.c>
// clang-format on
// NOLINTEND(readability-identifier-naming)

namespace scree::lua {
namespace {

/// The memory that all states hold. It is counted in whole pages, so that few allocations touch it.
std::atomic<std::int64_t> pages_in_use = 0;
constexpr int page_bits = 14;

void note_new_object(std::size_t type, std::size_t bytes) {
    const std::size_t length = type == LUA_TSTRING ? bytes - sizelstring(0) : 0;
    // The only userdata that Lua's libraries make is a buffer for a string that has outgrown the C stack.
    if (type == LUA_TUSERDATA || length > script_limits::longest_text)
        fail(fmt::format("it builds text of more than {} bytes.", script_limits::longest_text));
    if (length > LUAI_MAXSHORTLEN) charge_slots(length / 16);
}

/// For a new block, Lua passes the type of the object in place of the old size.
void* reallocate(void* counter, void* block, std::size_t old_size, std::size_t size) {
    if (block == nullptr && meter != nullptr) note_new_object(old_size, size);
    std::size_t& held = *static_cast<std::size_t*>(counter);
    const std::size_t after = held + size - (block != nullptr ? old_size : 0);
    const auto more_pages =
        static_cast<std::int64_t>(after >> page_bits) - static_cast<std::int64_t>(held >> page_bits);
    if (more_pages > 0 && bytes_in_use() + (more_pages << page_bits) > script_limits::bytes_in_all)
        return nullptr;

    void* moved = size > 0 ? std::realloc(block, size) : nullptr;
    if (size > 0 && moved == nullptr) return nullptr;
    if (size == 0) std::free(block);
    if (more_pages != 0) pages_in_use += more_pages;
    held = after;
    return moved;
}

int throw_error(lua_State* lua) {
    fail(lua_isstring(lua, -1) != 0 ? lua_tostring(lua, -1) : "it raised an error that is not text.");
}

}  // namespace

lua_State* open_state(std::size_t& bytes_held) {
    lua_State* lua = lua_newstate(reallocate, &bytes_held);
    if (lua == nullptr) fail("not enough memory");
    lua_atpanic(lua, throw_error);
    return lua;
}

std::int64_t bytes_in_use() {
    return pages_in_use << page_bits;
}

int& instruction_counter(lua_State* lua) {
    return lua->hookcount;
}

void insert_error_handler(lua_State* lua, int index) {
    lua_pushcfunction(lua, throw_error);
    lua_insert(lua, index);
    lua->errfunc = savestack(lua, index2stack(lua, index));
}

int capacity_of(lua_State* lua, int index) {
    const Table* table = hvalue(index2value(lua, index));
    return static_cast<int>(luaH_realasize(table)) + sizenode(table);
}

namespace {

/// Adds a table's values to a list. It also fills the cache of the table's missing metamethods, because a first
/// look for one would cost an instruction more than a later look.
void list_contents(lua_State* lua, Table* table, std::vector<const TValue*>& values) {
    for (unsigned index = 0; index < luaH_realasize(table); ++index) values.push_back(&table->array[index]);
    for (int index = 0; index < sizenode(table); ++index) values.push_back(gval(gnode(table, index)));
    for (int event = 0; table->metatable != nullptr && event <= TM_EQ; ++event)
        luaT_gettm(table->metatable, static_cast<TMS>(event), G(lua)->tmname[event]);
}

}  // namespace

void freeze(lua_State* lua, int index) {
    for (std::vector<const TValue*> pending{index2value(lua, index)}; !pending.empty();) {
        const TValue* value = pending.back();
        pending.pop_back();
        const bool has_contents = ttistable(value) || ttisclosure(value);
        if (!has_contents || is_frozen(gcvalue(value))) continue;
        l_setbit(gcvalue(value)->marked, frozen_bit);
        if (ttistable(value)) list_contents(lua, hvalue(value), pending);
        for (int each = 0; ttisCclosure(value) && each < clCvalue(value)->nupvalues; ++each)
            pending.push_back(&clCvalue(value)->upvalue[each]);
        for (int each = 0; ttisLclosure(value) && each < clLvalue(value)->nupvalues; ++each) {
            UpVal* variable = clLvalue(value)->upvals[each];
            l_setbit(variable->marked, frozen_bit);
            pending.push_back(variable->v.p);
        }
    }
}

std::vector<std::string> constants_of(lua_State* lua) {
    std::vector<std::string> constants;
    for (std::vector<const Proto*> pending{getproto(s2v(lua->top.p - 1))}; !pending.empty();) {
        const Proto* function = pending.back();
        pending.pop_back();
        pending.insert(pending.end(), function->p, function->p + function->sizep);
        for (const TValue& constant : std::span(function->k, function->sizek))
            if (ttisstring(&constant)) constants.emplace_back(getstr(tsvalue(&constant)));
    }
    return constants;
}

}  // namespace scree::lua
