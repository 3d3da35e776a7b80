#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace scree {

/// How the cell rules share chunks among threads. Each schedule gives its own result, which is the same on any
/// number of threads.
enum class Schedule : std::uint8_t { Checkerboard, Margolus };
inline constexpr std::array<std::string_view, 2> schedule_names{"checkerboard", "margolus"};

}  // namespace scree
