#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

/// A key or a value of a Lua table, outside Lua. The order of these values is the order of a script's `pairs`.
struct StoredValue {
    enum class Kind : std::uint8_t { Integer, Real, Text, Flag, Table };
    static constexpr std::array<std::string_view, 5> kind_names{"integer", "real", "text", "flag", "table"};

    Kind kind = Kind::Table;
    std::int64_t integer = 0;  ///< A flag is 0 or 1 here.
    double real = 0;
    std::string text;

    friend auto operator<=>(const StoredValue&, const StoredValue&) = default;
};

/// What a scene's script remembers: a tree of tables, listed depth first and in the order of the keys.
struct Store {
    struct Entry {
        int depth = 0;  ///< The entries of a table follow it, and are one deeper.
        StoredValue key;
        StoredValue value;

        friend bool operator==(const Entry&, const Entry&) = default;
    };

    std::vector<Entry> entries;

    std::size_t bytes_of_text() const;
    /// Whether the entries form a tree that is within the limits.
    bool is_valid() const;
};

}  // namespace scree
