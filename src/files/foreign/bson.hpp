#pragma once

#include <utility>
#include <vector>

#include "files/foreign/import.hpp"

namespace scree {

/// Bytes that are read from the front.
class ByteCursor {
public:
    ByteCursor(std::string_view bytes, const Import& import) : rest_(bytes), import_(import) {}

    bool empty() const { return rest_.empty(); }
    std::string_view take(std::size_t count) {
        if (count > rest_.size()) import_.refuse("it ends too soon");
        return std::exchange(rest_, rest_.substr(count)).substr(0, count);
    }
    /// Little-endian.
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

/// A value of a BSON document. A library would not do, since The Powder Toy's stated lengths are wrong and its
/// arrays have keys that matter.
struct Bson {
    std::string_view key;
    std::string_view bytes;  ///< of a text or a binary
    std::int32_t number = 0;
    std::vector<Bson> children;

    static Bson parse(std::string_view document, const Import& import);
    /// An empty one, if there is none.
    const Bson& operator[](std::string_view wanted) const;
};

}  // namespace scree
