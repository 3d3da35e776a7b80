#pragma once

// A table of random bytes, from which vector code takes a chance for each cell of a row at once.

#include <array>
#include <cstdint>
#include <utility>

#include "scree/base/random.hpp"

namespace scree {

inline constexpr int noise_period = 4096;

/// The table holds every byte value equally often, in shuffled order. Its start is repeated at its end, so that
/// 64 bytes can be read from any position.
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

/// One random trial for each cell of a row. Cell x succeeds if `bytes[x]` is at most `highest`.
struct RowRoll {
    const std::uint8_t* bytes;
    /// The threshold for success, which is -1 if no cell succeeds.
    int highest;

    RowRoll(Chance chance, Random& random) {
        const std::uint64_t bits = random.bits();
        bytes = &noise_table[(bits >> 32) % noise_period];
        // A byte resolves a chance only to 1/256, so the threshold is rounded stochastically.
        highest = static_cast<int>((chance.parts() + (bits & 0xffff)) >> 16) - 1;
    }
};

}  // namespace scree
