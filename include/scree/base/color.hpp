#pragma once

#include <cstdint>

#include "scree/base/coords.hpp"

namespace scree {

/// An sRGB color with eight bits for each channel.
struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    friend constexpr bool operator==(Color, Color) = default;
};

constexpr Color mixed(Color a, Color b, float share) {
    const auto channel = [&](int from, int to) {
        return static_cast<std::uint8_t>(from + floor_to_int(static_cast<float>(to - from) * share + 0.5F));
    };
    return {channel(a.red, b.red), channel(a.green, b.green), channel(a.blue, b.blue)};
}

}  // namespace scree
