#pragma once

// How a heap of grains gives way to a body that pushes into it.

#include <optional>
#include <vector>

#include "scree/bodies/access.hpp"

namespace scree {

/// Whether a cell holds a grain, or rubble, which bodies treat as grains.
bool holds_grain(const Matter& matter, Point cell);

/// The line of grains that must move up by one place to make room for another.
struct SlipLine {
    std::vector<Point> cells;  ///< The grains, and last the free cell at which the line leaves the heap.
    /// The pressure that moves the line, in weights of an atom of water for each cell of the body's face.
    float resistance = 0;
};

/// Finds the slip line of least resistance for a push at the cell `start`, to the left, to the right or
/// downward. Returns nothing if the grains are shut in. With f the angle of repose, each grain on the line adds
/// its weight times one of these factors:
///
///     sliding along its row      tan f                            Coulomb friction
///     rising to the surface      Kp = (1 + sin f) / (1 - sin f)   Rankine's passive earth pressure
///     escaping from underneath   Nq = `bearing_factor` × Kp²      bearing capacity
///
/// So a small heap slides as a whole, and a deep bed heaves, with a force of Kp × density × depth² / 2.
std::optional<SlipLine> weakest_slip_line(const Matter& matter, Point start, Point way);

/// Puts a grain at the start of a slip line, and moves the others along. One atom may become a particle. The
/// grain that leaves the line is thrown with `velocity`, unless that is zero.
void push_along(BodyAccess& world, const SlipLine& line, Atom grain, Vec2 velocity);

}  // namespace scree
