#include "scree/script/script.hpp"

#include <fmt/format.h>

#include <atomic>
#include <mutex>

#include "scree/base/generic.hpp"
#include "scree/base/text.hpp"
#include "script/interpreter.hpp"

namespace scree {

struct Script::Shared {
    std::string text;
    Place place;
    std::uint64_t identity = 0;

    std::once_flag is_compiled;
    std::vector<std::string> literals;

    std::once_flag is_loaded;
    std::optional<ScriptError> error;
    std::vector<std::string> functions;
    std::vector<std::string> printed;

    static const Shared blank;
};

const Script::Shared Script::Shared::blank;

Script::Script(std::string text, Place place) {
    static std::atomic<std::uint64_t> last_identity = 0;
    // A blank file still counts as a script, so that it is watched for changes.
    const bool is_file = place.line == 0 && !place.file.empty();
    if (!is_file && text.find_first_not_of(" \t\n") == std::string::npos) return;
    shared_ = std::make_shared<Shared>();
    shared_->text = std::move(text);
    shared_->place = std::move(place);
    shared_->identity = ++last_identity;
}

bool Script::empty() const {
    return text().find_first_not_of(" \t\n") == std::string::npos;
}

const std::string& Script::text() const {
    return (shared_ ? *shared_ : Shared::blank).text;
}

const Place& Script::place() const {
    return (shared_ ? *shared_ : Shared::blank).place;
}

std::uint64_t Script::identity() const {
    return shared_ ? shared_->identity : 0;
}

std::span<const std::string> Script::literals() const {
    if (!shared_) return {};
    std::call_once(shared_->is_compiled, [&] {
        for (const std::string& constant : Interpreter().constants_of(text()))
            shared_->literals.push_back(normalize_name(constant));
        sort_and_drop_repeats(shared_->literals, std::identity());
    });
    return shared_->literals;
}

const Script::Shared& Script::loaded() const {
    if (!shared_) return Shared::blank;
    std::call_once(shared_->is_loaded, [&] {
        Interpreter interpreter;
        shared_->error = interpreter.load(text(), shared_->printed);
        if (!shared_->error) shared_->functions = interpreter.function_names();
    });
    return *shared_;
}

const std::optional<ScriptError>& Script::error() const {
    return loaded().error;
}

bool Script::defines(std::string_view function) const {
    return std::ranges::count(loaded().functions, function) > 0;
}

std::span<const std::string> Script::printed() const {
    return loaded().printed;
}

std::string describe(const ScriptError& error, const std::string& material) {
    return fmt::format("the script of {}{}: {}", material.empty() ? "the scene" : material,
                       error.line > 0 ? fmt::format(", line {}", error.line) : "", error.cause);
}

Place place_of(const ScriptError& error, const Script& script) {
    return script.file().empty() ? script.place() : Place{script.file(), error.line};
}

}  // namespace scree
