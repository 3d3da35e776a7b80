#pragma once

// The values of TOML files and of scripts' tables, with error messages that name the file, the line and the
// cause.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "scree/base/color.hpp"
#include "scree/base/error.hpp"

namespace scree {

/// A value from a TOML file or a script, with the place where it was written. Its accessors throw an InputError
/// that names that place if the value has the wrong type or range.
class Value {
public:
    enum class Kind : std::uint8_t { Other, Flag, Number, Text, List, Table };

    Kind kind = Kind::Other;
    std::string key;  ///< The key as it was written. An item of a list has the list's key.
    Place place;
    double amount = 0;
    std::optional<std::int64_t> exact;  ///< An integer's exact value, which `amount` may be too coarse to hold.
    std::string words;
    std::vector<Value> children;  ///< in the order of the file

    [[noreturn]] void refuse(const std::string& cause) const;

    bool flag() const;
    double number(double low, double high) const;
    std::int64_t integer(std::int64_t low, std::int64_t high) const;
    int whole(int low, int high) const { return static_cast<int>(integer(low, high)); }
    const std::string& text() const;
    /// Returns the text passed through `normalize_name`, so that case and stray spaces do not matter.
    std::string name() const;
    Color color() const;
    /// Returns the index of this value's `name()` in `names`, and refuses any other name.
    std::size_t choice(const std::vector<std::string>& names) const;

    /// Returns a list's items. A single value counts as a list of one.
    std::vector<const Value*> items() const;
    /// Returns the items of a list that must be exactly as long as `form`, which is an example such as "[x,
    /// y]".
    const std::vector<Value>& tuple(std::string_view form) const;
    const std::vector<Value>& entries() const;
};

/// A reader of a table's keys. Every key that is asked for becomes known, and `finish` refuses the others.
class Fields {
public:
    explicit Fields(const Value& table);

    const Value* find(const std::string& key);
    /// Like `find`, but refuses a table that lacks the key. Call it after `finish`, which gives the better
    /// message if the key is only misspelled.
    const Value& require(const std::string& key, std::string_view example);
    void finish() const;

private:
    const Value& table_;
    /// Each entry of the table, with its normalized key.
    std::vector<std::pair<std::string, const Value*>> entries_;
    std::vector<std::string> known_;
};

}  // namespace scree
