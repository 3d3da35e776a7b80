#pragma once

#include <array>
#include <vector>

#include "scree/base/coords.hpp"

namespace scree::signals {

/// A magnet that is live in this tick, as the grid shows it.
struct LiveMagnet {
    std::vector<Point> cells;
    int size = 0;  ///< The number of its atoms, including any that a body hides.
    Rect range;    ///< A box around all that it can pull.
};

/// A few points, as an array of each coordinate, so that loops over them become vector code.
struct Points {
    static constexpr std::size_t most = 64;

    std::size_t count = 0;
    std::array<float, most> x;
    std::array<float, most> y;
};

/// The pull of one magnet. It points to the nearest point of the magnet's cells, and at a distance d it is
///
///     magnet_pull / (1 + d² / near²)
///
/// times the weight of the iron, or zero beyond the magnet's reach. This is the gradient of a function of d, so
/// it does no work around a closed path, whatever the magnet's shape.
class MagneticField {
public:
    /// `size` is the magnet's number of atoms, which sets `near` and the reach.
    MagneticField(std::vector<Point> cells, int size);

    /// The distance beyond which a magnet of this many atoms does not pull, in cells.
    static float reach_of(int size);

    /// Replaces each point with the force on iron there, in weights of that iron. All the points must be within
    /// `radius` of `middle`. Returns false, and leaves them, if none can be in reach.
    bool pull_at(Points& points, Vec2 middle, float radius) const;
    /// The magnitude of that force at one point.
    float strength_at(Vec2 point) const { return strength_at(length(way_from(point))); }

private:
    /// The offset from a point to the nearest point of the magnet.
    Vec2 way_from(Vec2 point) const;
    float strength_at(float distance) const;

    /// The magnet's cells, merged into as few rectangles as its rows allow.
    std::vector<Rect> boxes_;
    float near_;
    float reach_;
};

}  // namespace scree::signals
