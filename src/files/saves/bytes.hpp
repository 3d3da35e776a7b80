#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <utility>

#include "scree/base/error.hpp"

namespace scree {

/// The lowest layer of the binary formats: little-endian numbers, and texts that are preceded by their length.
static_assert(std::endian::native == std::endian::little, "numbers are stored as they lie in memory");

[[noreturn]] inline void refuse_as_damaged(const std::string& file, const std::string& cause) {
    throw InputError({file}, "this file is damaged: " + cause + ". Try another copy.");
}

template <class Number>
void append_number(std::string& bytes, Number value) {
    const auto raw = std::bit_cast<std::array<char, sizeof(Number)>>(value);
    bytes.append(raw.data(), raw.size());
}

/// Appends a text as its length in 32 bits, and then its bytes.
inline void append_text(std::string& bytes, std::string_view text) {
    append_number(bytes, static_cast<std::uint32_t>(text.size()));
    bytes += text;
}

/// A reader that takes numbers and texts from the front of a buffer, and refuses the file if the bytes run out.
class ByteReader {
public:
    ByteReader(std::string_view bytes, const std::string& file) : rest_(bytes), file_(&file) {}

    const std::string& file() const { return *file_; }
    std::string_view rest() const { return rest_; }

    void require(bool holds, const char* cause) const {
        if (!holds) refuse_as_damaged(file(), cause);
    }

    std::string_view take(std::size_t size) {
        require(size <= rest_.size(), "it ends too soon");
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    template <class Number>
    Number number() {
        Number value{};
        std::memcpy(&value, take(sizeof(Number)).data(), sizeof(Number));
        return value;
    }

    bool flag() { return number<std::uint8_t>() != 0; }

    /// Reads a count of items that take at least a byte each. It is checked against the bytes that are left, so
    /// that a false count cannot cause a huge allocation.
    std::size_t count() {
        const auto count = number<std::uint32_t>();
        require(count <= rest_.size(), "it ends too soon");
        return count;
    }

    std::string_view text() { return take(count()); }

private:
    std::string_view rest_;
    const std::string* file_;
};

}  // namespace scree
