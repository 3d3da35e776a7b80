#pragma once

#include <span>

#include "scree/world/world.hpp"

namespace scree {

/// An amplitude for each ear.
struct Stereo {
    float left = 0;
    float right = 0;

    friend Stereo operator+(Stereo a, Stereo b) { return {a.left + b.left, a.right + b.right}; }
    friend Stereo operator*(Stereo a, float times) { return {a.left * times, a.right * times}; }
};

/// Sounds that go on for as long as their cause does.
enum class Bed : std::uint8_t { Sand, Water, Fire, Steam, Wind, Sparks, Motor, Rewind };
inline constexpr std::size_t bed_count = 8;

/// A sound that dies away.
struct Strike {
    enum class Kind : std::uint8_t { Knock, Shatter, Splash, Boom, Chime };

    Kind kind = Kind::Knock;
    Stereo gain;
    float hertz = 0;
    float seconds = 0;  ///< in which it falls to a third
};

/// What there is to hear at one moment.
struct Cues {
    std::array<Stereo, bed_count> beds{};
    float motor_hertz = 0;
    std::vector<Strike> strikes;

    Stereo& operator[](Bed bed) { return beds[static_cast<std::size_t>(bed)]; }
    Stereo operator[](Bed bed) const { return beds[static_cast<std::size_t>(bed)]; }
};

/// `events` are those of the last tick or few. Whatever is in `view` is heard fully, and on its side.
Cues listen_to(const World& world, std::span<const Event> events, Rect view);

/// How a knock on a piece of 100 atoms sounds.
struct Voice {
    float hertz = 0;
    float seconds = 0;
};
/// As its file says, or else by its traits.
Voice voice_of(const Material& material);

}  // namespace scree
