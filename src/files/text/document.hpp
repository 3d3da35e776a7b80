#pragma once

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

inline constexpr std::size_t largest_text_file = std::size_t{32} << 20;

/// A value from a TOML file. It knows where it was written, so whatever is wrong with it can say so.
class Value {
public:
    enum class Kind : std::uint8_t { Other, Flag, Number, Text, List, Table };

    /// The whole file, as a table.
    static Value parse(std::string_view bytes, const std::string& file);

    Kind kind = Kind::Other;
    std::string key;  ///< as it was written; an item of a list has the list's key
    Place place;
    double amount = 0;
    std::optional<std::int64_t> exact;  ///< for integers too long for a double
    std::string words;
    std::vector<Value> children;  ///< in the order of the file

    [[noreturn]] void refuse(const std::string& cause) const;

    bool flag() const;
    double number(double low, double high) const;
    std::int64_t integer(std::int64_t low, std::int64_t high) const;
    int whole(int low, int high) const { return static_cast<int>(integer(low, high)); }
    const std::string& text() const;
    /// Text in which case and stray spaces do not matter.
    std::string name() const;
    Color color() const;
    /// The position of its name among `names`.
    std::size_t choice(const std::vector<std::string>& names) const;

    /// A list's items. One value alone counts as a list of one.
    std::vector<const Value*> items() const;
    /// A list of exactly the length of `form`, which is an example such as "[x, y]".
    const std::vector<Value>& tuple(std::string_view form) const;
    const std::vector<Value>& entries() const;
};

/// Reads a table by key. Every key that is asked for becomes known, and `finish` refuses the others.
class Fields {
public:
    explicit Fields(const Value& table);

    const Value* find(const std::string& key);
    /// As `find`, but refuses a table without it. Call it after `finish`, which may explain why it is missing.
    const Value& require(const std::string& key, std::string_view example);
    void finish() const;

private:
    const Value& table_;
    std::vector<std::pair<std::string, const Value*>> entries_;  ///< each with its key in normal form
    std::vector<std::string> known_;
};

}  // namespace scree
