#pragma once

#include <cstdint>
#include <utility>

#include "scree/base/bits.hpp"
#include "scree/world/materials/material.hpp"

/// The scalar reference versions of the routines on a row of 64 bytes. A test returns a mask with a bit for
/// each byte, and a `_where` routine changes the bytes that its mask selects. rows-inl.hpp has the SIMD
/// versions.
namespace scree::plain_rows {

using Row = std::uint8_t*;
using ConstRow = const std::uint8_t*;

template <class Test>
Mask where(Test test) {
    Mask mask = 0;
    for (int x = 0; x < 64; ++x) mask |= bit_if(test(x), x);
    return mask;
}

inline Mask equal_to(ConstRow row, std::uint8_t value) {
    return where([&](int x) { return row[x] == value; });
}

inline Mask less_than(ConstRow row, std::uint8_t limit) {
    return where([&](int x) { return row[x] < limit; });
}

inline Mask signed_less_than(ConstRow row, std::int8_t limit) {
    return where([&](int x) { return static_cast<std::int8_t>(row[x]) < limit; });
}

inline Mask equal(ConstRow a, ConstRow b) {
    return where([&](int x) { return a[x] == b[x]; });
}

inline Mask less(ConstRow a, ConstRow b) {
    return where([&](int x) { return a[x] < b[x]; });
}

inline Mask among(ConstRow row, const MaterialSet& set) {
    return where([&](int x) { return set.contains(row[x]); });
}

class Swapper {
public:
    explicit Swapper(Mask mask) : mask_(mask) {}

    void swap(Row a, Row b) const {
        for_each_bit(mask_, [&](int x) { std::swap(a[x], b[x]); });
    }

private:
    Mask mask_;
};

inline void fill_where(Mask mask, Row row, std::int8_t value) {
    for_each_bit(mask, [&](int x) { row[x] = static_cast<std::uint8_t>(value); });
}

inline void add_where(Mask mask, Row row, std::uint8_t amount) {
    for_each_bit(mask, [&](int x) { row[x] += amount; });
}

inline void negate_where(Mask mask, Row row) {
    for_each_bit(mask, [&](int x) { row[x] = static_cast<std::uint8_t>(-row[x]); });
}

inline void limit_where(Mask mask, Row row, ConstRow limits) {
    for_each_bit(mask, [&](int x) { row[x] = std::min(row[x], limits[x]); });
}

/// Adds one to each selected signed byte, and clamps the result between `low` and `high`.
inline void increment_where(Mask mask, Row row, std::int8_t low, std::int8_t high) {
    for_each_bit(mask, [&](int x) {
        row[x] = static_cast<std::uint8_t>(std::clamp<int>(static_cast<std::int8_t>(row[x]) + 1, low, high));
    });
}

}  // namespace scree::plain_rows
