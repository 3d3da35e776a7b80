#pragma once

#include "scree/script/runner.hpp"

namespace scree {

/// A Lua state with one script in it. After any error it must be thrown away.
class Interpreter {
public:
    /// The index in Lua's registry of the table that stands for the store during a call, or else of `false`.
    static constexpr int store_key = 3;

    Interpreter() = default;
    ~Interpreter();
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;

    // Call one of these two, once.
    /// Compiles a script without running it, and returns its string constants. A syntax error gives none.
    std::vector<std::string> constants_of(const std::string& text);
    /// Compiles a script, runs its top level, and freezes all that it has made.
    std::optional<ScriptError> load(const std::string& text, std::vector<std::string>& printed);

    std::vector<std::string> function_names();
    std::optional<ScriptError> call(const char* function, const ScriptClass& object_class,
                                    const ScriptContext& context, CallLimits limits, std::int64_t& used);

private:
    template <class Work>
    std::optional<ScriptError> guarded(Work work);
    void compile(const std::string& text);
    void bind(const ScriptClass& object_class);
    void write_back_store(std::shared_ptr<const Store>& store);

    std::size_t bytes_held_ = 0;
    lua_State* lua_ = nullptr;
    int* instructions_left_ = nullptr;
    /// The class of the object on the stack, and the name of the function there.
    const ScriptClass* bound_class_ = nullptr;
    const char* bound_function_ = nullptr;
};

}  // namespace scree
