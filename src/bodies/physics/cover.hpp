#pragma once

#include "scree/geometry/shapes.hpp"

namespace scree {

/// The convex parts that a shape collides by. Box2D's time grows with the square of the contacts in one place,
/// and noise or lace would have thousands. So a shape with too many parts has its gaps closed, and failing that
/// collides as its hull.
class Cover {
public:
    explicit Cover(const Bitmap& shape);

    const std::vector<Polygon>& parts() const { return parts_; }
    /// Whether a cell that is not the shape's own is covered all the same.
    bool fills_in(Point cell) const;

private:
    std::vector<Polygon> parts_;
    Bitmap closed_;  ///< empty unless its gaps were closed
    bool is_hull_ = false;
};

}  // namespace scree
