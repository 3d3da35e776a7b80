#pragma once

// Counts the work and the memory of the script that is running on this thread.
//
// Nothing that is counted may depend on what an interpreter has run before, or a limit would trip at another
// tick on other threads or after a rewind. So short strings, which Lua shares, are not counted, and neither
// are the growth of the stack and the collector's work.

#include <algorithm>
#include <string>

#include "scree/script/runner.hpp"

namespace scree::lua {

/// Stops the running script, by throwing an InputError through Lua. The interpreter cannot be used again.
[[noreturn]] void fail(const std::string& cause);

struct Meter {
    /// Lua's own counter, which it lowers before each instruction. At 0 the script fails.
    int& instructions_left;
    CallLimits limits;
    int slots_left = limits.slots;
    const ScriptContext& context;
    const ScriptClass* object_class = nullptr;  ///< This is null while a script's top level runs.

    [[noreturn]] void fail_at_limit() const;
};

/// The meter of the running script. It is null while a script is being compiled, or none runs.
extern constinit thread_local Meter* meter;

/// Counts work where Lua cannot be interrupted. If that passes the limit, the next instruction fails.
inline void charge(std::int64_t instructions) {
    if (meter != nullptr)
        meter->instructions_left =
            static_cast<int>(std::max<std::int64_t>(1, meter->instructions_left - instructions));
}

/// Counts memory in the same way. A slot also costs an instruction, so the limit for a tick bounds both.
inline void charge_slots(std::size_t slots) {
    if (meter == nullptr) return;
    meter->slots_left -= static_cast<int>(std::min<std::size_t>(slots, meter->limits.slots + 1));
    charge(meter->slots_left < 0 ? meter->instructions_left : static_cast<int>(slots));
}

/// Counts work, and fails at once if a limit has been passed.
inline void spend(std::int64_t instructions) {
    charge(instructions);
    if (meter != nullptr && meter->instructions_left == 1) meter->fail_at_limit();
}

}  // namespace scree::lua
