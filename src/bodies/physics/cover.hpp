#pragma once

#include "scree/geometry/shapes.hpp"

namespace scree {

/// The convex decomposition that is a shape's collider. Box2D's time grows with the square of the contacts in
/// one place, and a noisy or lacy shape would have thousands. So a shape with too many parts has its gaps
/// closed, and if that fails it collides as its convex hull.
class Cover {
public:
    explicit Cover(const Bitmap& shape);

    const std::vector<Contour>& parts() const { return parts_; }
    /// Whether the collider covers a cell that is not part of the shape.
    bool fills_in(Point cell) const;

private:
    std::vector<Contour> parts_;
    Bitmap closed_;  ///< The shape with its gaps closed, or empty if that was not needed.
    bool is_hull_ = false;
};

}  // namespace scree
