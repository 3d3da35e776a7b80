#pragma once

// The stress in terrain and in bodies. This module only measures; the bodies module breaks what is overloaded.
// docs/solvers/stress.md describes the method.

#include <span>
#include <vector>

#include "scree/base/raster.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// All that can load a structure: the solids themselves, the fluids and grains on them, and contacts and
/// joints.
struct LoadSources {
    const Matter& matter;
    const Air& air;
    const LiquidState& liquid;
    std::span<const PointLoad> point_loads;
};

/// A place where the stress exceeds the strength.
struct Overload {
    /// The section lies between `cell` and the next cell to the right, or the next below if `is_horizontal`.
    Point cell;
    bool is_horizontal = false;
    float utilization = 0;  ///< the stress divided by the strength
};

/// The result of one check.
struct StressCheck {
    /// The worst section of each element whose utilization is above 1.
    std::vector<Overload> overloads;
    /// The blocks that need no further check until something changes.
    std::vector<Point> covered;
    /// What the check cost, in elements. It is the same on every machine.
    int work = 0;
};

/// Checks the terrain that is joined to the due blocks of a chunk, or as much of it as one tick can afford.
/// Unless the world is strict, it reports only the overloads that damage has made much worse than they were as
/// drawn.
StressCheck check_terrain(const LoadSources& sources, const StructureState& structures,
                          const DamagedChunk& chunk);

/// Checks a body. The overloads are in its bitmap, and include any that would raise its allowance. With
/// `is_cold`, heat weakens nothing.
StressCheck check_body(const LoadSources& sources, const Body& body, bool is_cold = false);

/// The utilization that may be borne where it was `as_drawn` before the damage.
float allowance_for(float as_drawn);

/// The share of its strength that a solid keeps at a temperature, from 1 down to a twentieth.
float strength_left(const Material& material, Heat heat);

enum class StressDetail : std::uint8_t {
    Quick,  ///< This is fast enough for each frame. A vast structure is solved in parts.
    Exact,
};

/// Samples the greatest tensile stress, in kPa, at every `stride`-th cell of an area. It is 0 where there is no
/// solid, in fixed ground, and in terrain that hangs in mid-air.
Raster<float> measure_stresses(const World& world, Rect area, int stride, StressDetail detail);

}  // namespace scree
