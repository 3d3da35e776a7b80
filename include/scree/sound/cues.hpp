#pragma once

#include <span>

#include "scree/world/world.hpp"

namespace scree {

/// An amplitude for each of the two stereo channels.
struct Stereo {
    float left = 0;
    float right = 0;

    friend Stereo operator+(Stereo a, Stereo b) { return {a.left + b.left, a.right + b.right}; }
    friend Stereo operator*(Stereo a, float times) { return {a.left * times, a.right * times}; }
};

/// A bed is a continuous sound, which goes on for as long as its cause does.
enum class Bed : std::uint8_t { Sand, Water, Fire, Steam, Wind, Sparks, Motor, Rewind };
inline constexpr std::size_t bed_count = 8;

/// A strike is a one-shot sound, which starts at once and dies away.
struct Strike {
    enum class Kind : std::uint8_t { Knock, Shatter, Splash, Boom, Chime };

    Kind kind = Kind::Knock;
    Stereo gain;
    float hertz = 0;
    float seconds = 0;  ///< The time constant of the decay, in which the amplitude falls to 1/e.
};

/// All that there is to hear at one moment: the level of each bed, and the strikes that start.
struct Cues {
    std::array<Stereo, bed_count> beds{};
    float motor_hertz = 0;
    std::vector<Strike> strikes;

    Stereo& operator[](Bed bed) { return beds[static_cast<std::size_t>(bed)]; }
    Stereo operator[](Bed bed) const { return beds[static_cast<std::size_t>(bed)]; }
};

/// Returns the cues for a world and the events of its last few ticks. A source within `view` is at full volume,
/// and one outside fades with its distance. Each is panned to its side of the view.
Cues listen_to(const World& world, std::span<const Event> events, Rect view);

/// The pitch and the decay time of a knock on a piece of 100 atoms.
struct Voice {
    float hertz = 0;
    float seconds = 0;
};
/// Returns a material's voice. It uses the material's keys `pitch` and `ring` where they are set, and otherwise
/// estimates from its physical properties.
Voice voice_of(const Material& material);

}  // namespace scree
