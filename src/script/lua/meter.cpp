#include "script/lua/meter.hpp"

#include <fmt/format.h>

namespace scree::lua {

constinit thread_local Meter* meter = nullptr;

void fail(const std::string& cause) {
    throw InputError({}, cause);
}

void Meter::fail_at_limit() const {
    if (slots_left < 0) fail(fmt::format("it needs more than its {} slots of memory.", limits.slots));
    fail(fmt::format("it has used up its {} instructions. Look for a loop that never ends.",
                     limits.instructions));
}

}  // namespace scree::lua
