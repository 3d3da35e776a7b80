#pragma once

// A table of random bytes, from which vector code takes a chance for each cell of a row at once.

#include <array>
#include <cstdint>
#include <utility>

#include "scree/base/random.hpp"

namespace scree {

inline constexpr int noise_period = 4096;

/// Every byte equally often, shuffled. The start is repeated at the end, so a row can be read from anywhere.
inline constexpr auto noise_table = [] {
    std::array<std::uint8_t, noise_period + 64> table{};
    Random random(1);
    for (int i = 0; i < noise_period; ++i) {
        table[i] = static_cast<std::uint8_t>(i);
        std::swap(table[i], table[random.pick(i + 1)]);
    }
    std::copy_n(table.begin(), 64, table.begin() + noise_period);
    return table;
}();

/// One roll for each cell of a row: a cell wins if its byte is no more than `highest`.
struct RowRoll {
    const std::uint8_t* bytes;
    int highest;  ///< -1 if none wins

    RowRoll(Chance chance, Random& random) {
        const std::uint64_t bits = random.bits();
        bytes = &noise_table[(bits >> 32) % noise_period];
        // A byte cannot hold a fine chance, so it is rounded by chance too.
        highest = static_cast<int>((chance.parts() + (bits & 0xffff)) >> 16) - 1;
    }
};

}  // namespace scree
