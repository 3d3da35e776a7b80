#pragma once

#include <cstddef>

/// The numbers that set how air moves. Lengths are in cells, and times in ticks.
namespace scree::wind {

// What is simulated.
/// The number of ticks in one step of the wind. What the wind carries still moves in every tick.
inline constexpr int ticks_per_step = 4;
/// The number of steps with nothing to drive it after which a chunk's air sleeps.
inline constexpr int most_idle_steps = 30;
/// Air stays awake, and wakes the neighboring chunks, while its speed exceeds twice the weather's wind by this
/// many cells per tick.
inline constexpr float waking_speed = 1;
/// The most chunks whose air is simulated at once. Beyond this, no more air wakes.
inline constexpr std::size_t most_chunks = 1024;
/// The speed, in cells per tick, below which the wind carries nothing.
inline constexpr float slowest_carrying = 0.12F;

// Forces.
/// The speed of sound, in cells per tick. It is far below the real one, at which a blast's wave would cross the
/// world in a tick or two and could not be seen.
inline constexpr float speed_of_sound = 12;
/// The fraction of its pressure that air loses in a step, so that a fan in a sealed box reaches a limit.
inline constexpr float leak = 0.02F;
/// The fraction of the gap to the weather's wind that air under an open sky closes in a step.
inline constexpr float pull_of_wind = 0.08F;
/// The fraction of its velocity that air loses in a step, when it is sheltered or there is no wind.
inline constexpr float damping = 0.015F;
/// The upward acceleration of air that weighs nothing, as a fraction of gravity.
inline constexpr float buoyancy = 0.4F;
/// The buoyancy of one atom of light gas, as a fraction of that of a cell of weightless air. An atom of heavy
/// gas pulls down by the same amount.
inline constexpr float lift_of_gas = 0.8F;
/// The strength of vorticity confinement (Fedkiw and others 2001): the speed that air gains in a step for each
/// unit of vorticity. It restores the vortices that the coarse grid smooths away.
inline constexpr float confinement = 1.5F;
/// The speed of air, in cells per tick, at the face of a fan whose `spread` is 1.
inline constexpr float fan_speed = 5;

// Heat.
/// The wind sorts atoms into three classes of temperature. These are the degrees above the open air that each
/// class counts as.
inline constexpr float warm_degrees = 100;
inline constexpr float scorching_degrees = 600;
inline constexpr float cold_degrees = -80;
/// The fraction of the gap to its own temperature by which each such atom moves its air cell in a step.
inline constexpr float warming = 0.04F;
/// The share of its warmth that air loses in a step.
inline constexpr float cooling = 0.007F;

// The solve.
/// The error in velocity, in cells per tick, at which the pressure solve stops.
inline constexpr float tolerance = 0.05F;
inline constexpr int most_iterations = 6;

/// The chance per step that the wind lifts a grain, when it blows at twice the grain's lifting speed.
inline constexpr float lifting_chance = 0.3F;

}  // namespace scree::wind
