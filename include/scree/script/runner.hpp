#pragma once

// How the engine calls a script, and how a script calls the engine back. No other module sees Lua.

#include <memory>
#include <span>

#include "scree/base/random.hpp"
#include "scree/base/value.hpp"
#include "scree/script/script.hpp"
#include "scree/script/store.hpp"

struct lua_State;  // NOLINT(readability-identifier-naming): Lua declares it

namespace scree {

class Interpreter;
class Call;

/// A method or a property of the object that a script is given.
struct ScriptMember {
    using Function = void (*)(Call&);

    const char* name = nullptr;
    Function call = nullptr;   ///< Only a method has this.
    Function read = nullptr;   ///< Only a property has this.
    Function write = nullptr;  ///< Only a property that can be set has this. The value is its argument 1.
};

/// The kind of object that a script's functions take, such as an atom.
struct ScriptClass {
    const char* name = nullptr;
    const char* keeps_state_in = nullptr;  ///< The member to point a script to if it keeps state in a global.
    std::span<const ScriptMember> members;
};

/// What a call of a script works on.
struct ScriptContext {
    void* object = nullptr;
    Random* random = nullptr;
    std::vector<std::string>* printed = nullptr;
    /// The store, if the object has one. It is replaced after a call that has changed it and has not failed.
    std::shared_ptr<const Store>* store = nullptr;
};

/// A script's use of one member, with its arguments and its results. Arguments are counted from 1, without the
/// object. Any InputError that is thrown meanwhile stops the script at that line.
class Call {
public:
    Call(lua_State* lua, const ScriptContext& context, const ScriptClass& owner, const ScriptMember& member)
        : lua_(lua), context_(context), owner_(owner), member_(member) {}

    template <class Object>
    Object& object() const {
        return *static_cast<Object*>(context_.object);
    }

    [[noreturn]] void refuse(const std::string& cause) const;
    /// Counts work against the script's limit of instructions. Call it before doing the work.
    static void spend(std::int64_t instructions);

    bool has(int argument) const;
    double number(int argument, double low, double high) const;
    std::int64_t integer(int argument, std::int64_t low, std::int64_t high) const;
    /// Returns any number, rounded down.
    int coordinate(int argument) const;
    /// The view lasts as long as the call.
    std::string_view text(int argument) const;
    /// Returns any value or number as a short line that is safe to show.
    std::string message(int argument) const;
    Value table(int argument) const;

    void give(bool flag);
    void give(int integer) { give(std::int64_t{integer}); }
    void give(std::int64_t integer);
    void give(double number);
    void give(const std::string& text);
    void give(const Value& value);
    int results() const { return results_; }

    // These are whole members that any class may have.
    static void random(Call& call);
    static void read_store(Call& call);
    static void write_store(Call& call);

private:
    int index_of(int argument) const { return argument + (member_.call != nullptr ? 1 : 2); }
    [[noreturn]] void refuse_argument(int argument, const std::string& wanted) const;

    lua_State* lua_;
    const ScriptContext& context_;
    const ScriptClass& owner_;
    const ScriptMember& member_;
    int results_ = 0;
};

/// Runs the functions of one script on one thread. It borrows an interpreter that has the script loaded. A call
/// leaves no trace in an interpreter, so it does not matter which.
class ScriptRunner {
public:
    ScriptRunner(Script script, const ScriptClass& object_class);
    ~ScriptRunner();
    ScriptRunner(ScriptRunner&&) noexcept;

    /// Calls a function that the script defines, whose name must be a string literal. Adds the instructions
    /// that it takes to `used`.
    std::optional<ScriptError> call(const char* function, const ScriptContext& context, CallLimits limits,
                                    std::int64_t& used);

private:
    Script script_;
    const ScriptClass& class_;
    std::unique_ptr<Interpreter> interpreter_;
};

}  // namespace scree
