#pragma once

// The limits on scripts, which docs/scripts.md states for players. All but the last trip at the same moment on
// every platform.

#include <cstddef>
#include <cstdint>

namespace scree {

/// What one call of a script may use.
struct CallLimits {
    /// Lua's instructions. Any other work is charged as the number of instructions that takes about as long.
    int instructions = 0;
    /// Memory, in slots. A slot is one place in a table, one variable that a function captures, or 16 bytes of
    /// text. All that is allocated counts, even if it is freed again.
    int slots = 0;
};

namespace script_limits {

inline constexpr CallLimits loading{1'000'000, 30'000};
inline constexpr CallLimits atom_update{100'000, 10'000};
inline constexpr CallLimits scene_call{2'000'000, 100'000};
/// The instructions of all the atoms of one chunk in a tick, and of all the atoms of the world.
inline constexpr std::int64_t instructions_of_chunk = 4'000'000;
inline constexpr std::int64_t instructions_of_tick = 30'000'000;

inline constexpr std::size_t longest_script = 65'536;  ///< in bytes
inline constexpr std::size_t longest_text = 16'384;    ///< The bytes of a string that a script builds.
inline constexpr int stack_slots = 4'000;
inline constexpr std::size_t most_printed = 20;      ///< Lines in a tick. Any more are dropped.
inline constexpr std::size_t longest_message = 200;  ///< Characters of a printed line or of an error.

inline constexpr std::size_t store_values = 10'000;
inline constexpr std::size_t store_bytes = 262'144;
inline constexpr int store_depth = 16;

/// The bytes that all scripts in the process may hold together.
inline constexpr std::int64_t bytes_in_all = std::int64_t{256} << 20;

}  // namespace script_limits
}  // namespace scree
