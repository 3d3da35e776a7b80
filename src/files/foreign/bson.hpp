#pragma once

#include <utility>
#include <vector>

#include "files/foreign/import.hpp"

namespace scree {

/// A reader that consumes bytes from the front of a buffer, and refuses the import if they run out.
class ByteCursor {
public:
    ByteCursor(std::string_view bytes, const Import& import) : rest_(bytes), import_(import) {}

    bool empty() const { return rest_.empty(); }
    std::string_view take(std::size_t count) {
        if (count > rest_.size()) import_.refuse("it ends too soon");
        return std::exchange(rest_, rest_.substr(count)).substr(0, count);
    }
    /// Reads an unsigned little-endian integer of the given width.
    std::uint32_t number(std::size_t bytes) {
        std::uint32_t value = 0;
        for (int shift = 0; const char byte : take(bytes))
            value |= std::uint32_t{static_cast<std::uint8_t>(byte)} << std::exchange(shift, shift + 8);
        return value;
    }
    std::string_view until_zero() {
        const std::string_view text = take(rest_.find('\0'));
        take(1);
        return text;
    }

private:
    std::string_view rest_;
    const Import& import_;
};

/// A value of a BSON document. A BSON library cannot read The Powder Toy's saves, since the lengths that they
/// state are wrong, and the keys in their arrays carry meaning.
struct Bson {
    std::string_view key;
    std::string_view bytes;  ///< The contents of a string or of binary data.
    std::int32_t number = 0;
    std::vector<Bson> children;

    static Bson parse(std::string_view document, const Import& import);
    /// Returns the child with the given key, or an empty value if there is none.
    const Bson& operator[](std::string_view wanted) const;
};

}  // namespace scree
