#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace scree {

/// The sky that a world is shown under. It changes no result.
enum class Backdrop : std::uint8_t { Day, Dusk, Night };
inline constexpr std::array<std::string_view, 3> backdrop_names{"day", "dusk", "night"};

}  // namespace scree
