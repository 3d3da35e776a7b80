#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "scree/base/error.hpp"
#include "scree/script/limits.hpp"

namespace scree {

struct ScriptError {
    int line = 0;  ///< The line within the script, or 0 if no one line is at fault.
    std::string cause;
};

/// The immutable text of a Lua script. Copies share it, and share what has been found out about it.
class Script {
public:
    Script() = default;
    /// `place` is where the text was written. Its line is 0 if the text is a whole file.
    explicit Script(std::string text, Place place = {});

    bool empty() const;
    const std::string& text() const;
    const Place& place() const;
    /// Returns the name of the Lua file that the script was read from, or an empty string.
    std::string file() const { return place().line == 0 ? place().file : ""; }

    /// Returns the script's string constants as names, sorted. Lua keeps the names of fields and of
    /// methods as such constants too.
    std::span<const std::string> literals() const;

    // The first of these to be called runs the script's top level.
    /// Returns why the script cannot be loaded, if it cannot.
    const std::optional<ScriptError>& error() const;
    bool defines(std::string_view function) const;
    /// Returns the lines that the top level printed.
    std::span<const std::string> printed() const;

    /// Returns a number that no other script has, unless that is a copy of this one.
    std::uint64_t identity() const;

private:
    struct Shared;
    const Shared& loaded() const;

    std::shared_ptr<Shared> shared_;
};

/// Returns a sentence such as "the script of goo, line 3: ...". `material` is empty for a scene's script.
std::string describe(const ScriptError& error, const std::string& material);

/// Returns the place in a file to blame for an error in a script.
Place place_of(const ScriptError& error, const Script& script);

}  // namespace scree
