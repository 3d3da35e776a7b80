#pragma once

/// The numbers that set the player's strength and health. Lengths are in cells, and times in ticks.
namespace scree::tuning::player {

/// The player lifts this many times their own mass, from this far ahead, and loses it if it is left so far
/// behind.
inline constexpr float heaviest_load = 12;
inline constexpr int arm_reach = 5;
inline constexpr float longest_hold = 16;
/// Cells a tick: how fast it is brought overhead, and how it is thrown if it is light.
inline constexpr float lifting_speed = 2;
inline constexpr float throwing_speed = 3.6F;
inline constexpr float spraying_speed = 3.5F;

/// Health is from 0 to 1, and these are for each second.
inline constexpr float healing = 0.05F;
inline constexpr float harm_of_burning = 0.35F;
inline constexpr float harm_of_suffocating = 0.2F;
/// Beyond these temperatures, each so many degrees take all health in a second.
inline constexpr double hottest_safe = 55;
inline constexpr double coldest_safe = -50;
inline constexpr double deadly_degrees = 700;
/// In their own weights. Each time as much again takes this much in a second.
inline constexpr float safe_squeeze = 20;
inline constexpr float harm_of_squeeze = 0.6F;
inline constexpr float seconds_of_breath = 15;
inline constexpr float seconds_to_catch_breath = 2;

}  // namespace scree::tuning::player
