#include "scree/script/runner.hpp"

#include <deque>
#include <mutex>

#include "script/interpreter.hpp"
#include "script/lua/core.hpp"

namespace scree {
namespace {

/// The loaded interpreters that no thread is using, the most recently used last. They outlive worlds, since
/// each step of a rewind makes a new one.
class IdleInterpreters {
public:
    std::unique_ptr<Interpreter> take(std::uint64_t script) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find(idle_.rbegin(), idle_.rend(), script, &Entry::script);
        if (found == idle_.rend()) return nullptr;
        std::unique_ptr<Interpreter> interpreter = std::move(found->interpreter);
        idle_.erase(std::prev(found.base()));
        return interpreter;
    }

    void put(std::uint64_t script, std::unique_ptr<Interpreter> interpreter) {
        constexpr std::size_t most_kept = 1024;
        const std::scoped_lock lock(mutex_);
        idle_.push_back({script, std::move(interpreter)});
        while (idle_.size() > most_kept ||
               (!idle_.empty() && lua::bytes_in_use() > script_limits::bytes_in_all / 4))
            idle_.pop_front();
    }

private:
    struct Entry {
        std::uint64_t script = 0;
        std::unique_ptr<Interpreter> interpreter;
    };

    std::mutex mutex_;
    std::deque<Entry> idle_;
};

IdleInterpreters& idle_interpreters() {
    static IdleInterpreters pool;
    return pool;
}

}  // namespace

ScriptRunner::ScriptRunner(Script script, const ScriptClass& object_class)
    : script_(std::move(script)),
      class_(object_class),
      interpreter_(idle_interpreters().take(script_.identity())) {}

ScriptRunner::ScriptRunner(ScriptRunner&&) noexcept = default;

ScriptRunner::~ScriptRunner() {
    if (interpreter_) idle_interpreters().put(script_.identity(), std::move(interpreter_));
}

std::optional<ScriptError> ScriptRunner::call(const char* function, const ScriptContext& context,
                                              CallLimits limits, std::int64_t& used) {
    std::unique_ptr<Interpreter> interpreter = std::move(interpreter_);
    if (!interpreter) {
        std::vector<std::string> printed;
        interpreter = std::make_unique<Interpreter>();
        if (std::optional<ScriptError> error = interpreter->load(script_.text(), printed)) return error;
    }
    std::optional<ScriptError> error = interpreter->call(function, class_, context, limits, used);
    if (!error) interpreter_ = std::move(interpreter);
    return error;
}

}  // namespace scree
