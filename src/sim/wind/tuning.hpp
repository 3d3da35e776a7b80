#pragma once

#include <cstddef>

/// The numbers that set how air moves. Lengths are in cells, and times in ticks.
namespace scree::wind {

// What is simulated.
/// What the wind carries moves in every tick, but the wind itself changes only this often.
inline constexpr int ticks_per_step = 4;
/// Air sleeps after this many steps with nothing to drive it, unless it is this many cells a tick off the
/// weather. At that speed it wakes its neighbors too.
inline constexpr int most_idle_steps = 30;
inline constexpr float waking_speed = 1;
/// Beyond this many chunks, no more air wakes.
inline constexpr std::size_t most_chunks = 1024;
/// Cells a tick. Slower air carries nothing.
inline constexpr float slowest_carrying = 0.12F;

// Forces.
/// Cells a tick. True air would cross the world in a tick or two, and no blast could be seen to travel.
inline constexpr float speed_of_sound = 12;
/// The share of its pressure that air loses in a step, so that a fan in a sealed box comes to a limit.
inline constexpr float leak = 0.02F;
/// The share of the way to the weather that it goes in a step: under an open sky in a wind, and elsewhere.
inline constexpr float pull_of_wind = 0.08F;
inline constexpr float damping = 0.015F;
/// The share of gravity that lifts air which has no weight at all.
inline constexpr float buoyancy = 0.4F;
/// The share of a block's cells that each loose atom of gas lifts or weighs down.
inline constexpr float lift_of_gas = 0.8F;
/// Gives back the whirls that blocks smooth away (Fedkiw and others, 2001), as a share of their spin in a step.
inline constexpr float confinement = 1.5F;
/// Cells a tick, at the face of a fan whose `spread` is 1.
inline constexpr float fan_speed = 5;

// Heat.
/// The degrees that atoms count for if they are warm, scorching or cold, and the share of the way to those that
/// each takes its block in a step.
inline constexpr float warm_degrees = 100;
inline constexpr float scorching_degrees = 600;
inline constexpr float cold_degrees = -80;
inline constexpr float warming = 0.04F;
/// The share of its warmth that air loses in a step.
inline constexpr float cooling = 0.007F;

// The solve.
inline constexpr float tolerance = 0.05F;  ///< cells a tick
inline constexpr int most_iterations = 6;

/// The chance in a step that the wind lifts a grain, at twice the speed that it takes.
inline constexpr float lifting_chance = 0.3F;

}  // namespace scree::wind
