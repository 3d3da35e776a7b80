#include "script/interpreter.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "scree/base/text.hpp"
#include "script/lua/config.hpp"
#include "script/lua/core.hpp"
#include "script/lua/library.hpp"
#include "script/lua/tables.hpp"

namespace scree {
namespace {

/// What stays on an interpreter's stack between calls.
enum StackSlot : std::uint8_t { globals_slot = 1, handler_slot, object_slot, function_slot };

/// Lua starts a message with this and the line number.
constexpr std::string_view message_prefix = "script:";

/// Makes a meter the one of this thread, for as long as this object lives.
class Metering {
public:
    explicit Metering(lua::Meter& meter) {
        meter.instructions_left = meter.limits.instructions;
        lua::meter = &meter;
    }
    ~Metering() { lua::meter = nullptr; }
    Metering(const Metering&) = delete;
    Metering& operator=(const Metering&) = delete;
};

/// Returns the line that the innermost Lua function has reached, or 0 if none is running.
int running_line(lua_State* lua) {
    lua_Debug frame;
    for (int level = 0; lua != nullptr && lua_getstack(lua, level, &frame) != 0; ++level)
        if (lua_getinfo(lua, "l", &frame) != 0 && frame.currentline > 0) return frame.currentline;
    return 0;
}

ScriptError error_from(std::string_view message, int line) {
    if (message.starts_with(message_prefix)) {
        int named = 0;
        const char* end =
            std::from_chars(message.data() + message_prefix.size(), message.data() + message.size(), named).ptr;
        if (line == 0) line = std::clamp<int>(named, 0, script_limits::longest_script);
        message.remove_prefix(std::min<std::size_t>(message.size(), end - message.data() + 2));
    }
    return {line, as_one_line(message, script_limits::longest_message)};
}

int use_member(lua_State* lua, const ScriptMember& member, ScriptMember::Function function) {
    lua::charge(4);
    Call call(lua, lua::meter->context, *lua::meter->object_class, member);
    function(call);
    return call.results();
}

/// Calls a method. The upvalues are its member and its object.
int call_method(lua_State* lua) {
    const auto& member = *static_cast<const ScriptMember*>(lua_touserdata(lua, lua_upvalueindex(1)));
    if (lua_rawequal(lua, 1, lua_upvalueindex(2)) == 0)
        lua::fail(fmt::format("a method takes a colon: write {}:{}(...).", lua::meter->object_class->name,
                              member.name));
    return use_member(lua, member, member.call);
}

/// Returns the property that a metamethod's key names. The metamethod's upvalue has them by name.
const ScriptMember& property_named(lua_State* lua) {
    lua_pushvalue(lua, 2);
    lua_rawget(lua, lua_upvalueindex(1));
    if (const void* found = lua_touserdata(lua, -1)) return *static_cast<const ScriptMember*>(found);

    const ScriptClass& owner = *lua::meter->object_class;
    std::vector<std::string> known;
    known.reserve(owner.members.size());
    for (const ScriptMember& member : owner.members) known.emplace_back(member.name);
    const std::string key = abridged(luaL_tolstring(lua, 2, nullptr), 40);
    lua::fail(
        fmt::format("{} has no '{}'. {}", owner.name, key,
                    suggestion(key, known, fmt::format("Keep your own values in {}.", owner.keeps_state_in))));
}

int read_property(lua_State* lua) {
    const ScriptMember& member = property_named(lua);
    return use_member(lua, member, member.read);
}

int write_property(lua_State* lua) {
    const ScriptMember& member = property_named(lua);
    if (member.write == nullptr)
        lua::fail(fmt::format("{}.{} cannot be set.", lua::meter->object_class->name, member.name));
    return use_member(lua, member, member.write);
}

}  // namespace

Interpreter::~Interpreter() {
    if (lua_ != nullptr) lua_close(lua_);
}

/// An error leaves Lua's call stack as it was, since nothing catches it on the way out. That gives the line.
template <class Work>
std::optional<ScriptError> Interpreter::guarded(Work work) {
    try {
        work();
        return std::nullopt;
    } catch (const InputError& error) {
        return error_from(error.cause(), running_line(lua_));
    }
}

void Interpreter::compile(const std::string& text) {
    // The mode "t" refuses bytecode, which could break out of Lua.
    if (luaL_loadbufferx(lua_, text.data(), text.size(), "=script", "t") != LUA_OK)
        lua::fail(lua_tostring(lua_, -1));
}

std::vector<std::string> Interpreter::constants_of(const std::string& text) {
    const auto error = guarded([&] {
        lua_ = lua::open_state(bytes_held_);
        compile(text);
    });
    return error ? std::vector<std::string>() : lua::constants_of(lua_);
}

std::optional<ScriptError> Interpreter::load(const std::string& text, std::vector<std::string>& printed) {
    return guarded([&] {
        lua_ = lua::open_state(bytes_held_);
        lua_pushboolean(lua_, 0);
        lua_rawseti(lua_, LUA_REGISTRYINDEX, store_key);
        lua::push_globals(lua_);
        compile(text);
        lua::insert_error_handler(lua_, handler_slot);
        lua_pushvalue(lua_, globals_slot);
        lua_setupvalue(lua_, -2, 1);
        instructions_left_ = &lua::instruction_counter(lua_);
        {
            const ScriptContext context{.printed = &printed};
            lua::Meter meter{
                .instructions_left = *instructions_left_, .limits = script_limits::loading, .context = context};
            const Metering metering(meter);
            lua_call(lua_, 0, 0);
        }
        lua::freeze(lua_, globals_slot);
        // The methods of strings can be reached even if the script has dropped the global `string`.
        lua_pushliteral(lua_, "");
        lua_getmetatable(lua_, -1);
        lua::freeze(lua_, -1);
        lua_settop(lua_, handler_slot);
        lua_settop(lua_, function_slot);
    });
}

std::vector<std::string> Interpreter::function_names() {
    std::vector<std::string> names;
    for (lua_pushnil(lua_); lua_next(lua_, globals_slot) != 0; lua_pop(lua_, 1))
        if (lua_isfunction(lua_, -1) && lua_type(lua_, -2) == LUA_TSTRING)
            names.push_back(lua::scalar_at(lua_, -2).text);
    return names;
}

/// The object is a frozen table of the methods, whose metatable reads and writes the properties.
void Interpreter::bind(const ScriptClass& object_class) {
    // Spare slots make it rare for keys to collide, which makes each use of a member faster.
    constexpr int slots = 128;
    lua_createtable(lua_, 0, slots);
    const int object = lua_gettop(lua_);
    lua_createtable(lua_, 0, slots);
    const int properties = lua_gettop(lua_);
    for (const ScriptMember& member : object_class.members) {
        lua_pushlightuserdata(lua_, const_cast<ScriptMember*>(&member));
        if (member.call != nullptr) {
            lua_pushvalue(lua_, object);
            lua_pushcclosure(lua_, call_method, 2);
        }
        lua_setfield(lua_, member.call != nullptr ? object : properties, member.name);
    }
    lua_newtable(lua_);
    for (const auto& [name, function] :
         {std::pair{"__index", &read_property}, {"__newindex", &write_property}}) {
        lua_pushvalue(lua_, properties);
        lua_pushcclosure(lua_, function, 1);
        lua_setfield(lua_, -2, name);
    }
    lua_setmetatable(lua_, object);
    lua::freeze(lua_, object);
    lua_copy(lua_, object, object_slot);
    lua_settop(lua_, function_slot);
    bound_class_ = &object_class;
}

void Interpreter::write_back_store(std::shared_ptr<const Store>& store) {
    if (lua_rawgeti(lua_, LUA_REGISTRYINDEX, store_key) == LUA_TTABLE) {
        Store changed = lua::store_at(lua_, -1);
        // An unchanged store stays shared with the keyframes of history.
        if (changed.entries.empty())
            store.reset();
        else if (!store || store->entries != changed.entries)
            store = std::make_shared<const Store>(std::move(changed));
    }
    lua_pushboolean(lua_, 0);
    lua_rawseti(lua_, LUA_REGISTRYINDEX, store_key);
    lua_pop(lua_, 1);
}

std::optional<ScriptError> Interpreter::call(const char* function, const ScriptClass& object_class,
                                             const ScriptContext& context, CallLimits limits,
                                             std::int64_t& used) {
    lua::Meter meter{.instructions_left = *instructions_left_,
                     .limits = limits,
                     .context = context,
                     .object_class = &object_class};
    std::optional<ScriptError> error = guarded([&] {
        if (bound_class_ != &object_class) bind(object_class);
        if (std::exchange(bound_function_, function) != function) {
            lua_getfield(lua_, globals_slot, function);
            lua_replace(lua_, function_slot);
        }
        const Metering metering(meter);
        lua_pushvalue(lua_, function_slot);
        lua_pushvalue(lua_, object_slot);
        lua_call(lua_, 1, 0);
        if (context.store != nullptr) write_back_store(*context.store);
    });
    used += error ? 0 : limits.instructions - *instructions_left_;
    return error;
}

}  // namespace scree
