#pragma once

/// The numbers that set the player's strength and health. Lengths are in cells, and times in ticks.
namespace scree::tuning::player {

/// The heaviest body that the player can lift, in multiples of the player's mass.
inline constexpr float heaviest_load = 12;
/// How far ahead the player can pick up a body, in cells.
inline constexpr int arm_reach = 5;
/// The player drops a body that trails its place by this many cells, plus its own diagonal.
inline constexpr float longest_hold = 16;
/// The speeds, in cells a tick, at which a body is lifted overhead, a light body is thrown, and atoms are
/// sprayed.
inline constexpr float lifting_speed = 2;
inline constexpr float throwing_speed = 3.6F;
inline constexpr float spraying_speed = 3.5F;

/// The health gained or lost in a second. Full health is 1.
inline constexpr float healing = 0.05F;
inline constexpr float harm_of_burning = 0.35F;
inline constexpr float harm_of_suffocating = 0.2F;
/// The safe range of temperature, in °C. Outside it, the health lost in a second is the excess divided by
/// `deadly_degrees`.
inline constexpr double hottest_safe = 55;
inline constexpr double coldest_safe = -50;
inline constexpr double deadly_degrees = 700;
/// The strongest squeeze that does no harm, in multiples of the player's weight. Each further multiple of it
/// costs `harm_of_squeeze` health a second.
inline constexpr float safe_squeeze = 20;
inline constexpr float harm_of_squeeze = 0.6F;
/// How long a full breath lasts without air, and how long it takes to refill.
inline constexpr float seconds_of_breath = 15;
inline constexpr float seconds_to_catch_breath = 2;

}  // namespace scree::tuning::player
