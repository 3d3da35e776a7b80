#pragma once

// A section is a straight cut through a solid, along the sides of its cells. Beam theory gives the stress on
// it.

#include <cstdint>

#include "stress/block.hpp"
#include "stress/cholesky.hpp"

namespace scree::stress {

/// A position or a force, in double precision.
struct Vector2 {
    double x = 0;
    double y = 0;

    static constexpr Vector2 of(auto other) {
        return {static_cast<double>(other.x), static_cast<double>(other.y)};
    }
    friend constexpr Vector2 operator+(Vector2 a, Vector2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vector2 operator-(Vector2 a, Vector2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vector2 operator*(Vector2 a, double times) { return {a.x * times, a.y * times}; }
    friend constexpr double dot(Vector2 a, Vector2 b) { return a.x * b.x + a.y * b.y; }
    friend constexpr double cross(Vector2 a, Vector2 b) { return a.x * b.y - a.y * b.x; }
};

constexpr Vector2 middle_of(Point cell) {
    return Vector2::of(cell) + Vector2{0.5, 0.5};
}

/// A force, and its moment about some point.
struct Wrench {
    Vector2 force;
    double moment = 0;

    Wrench& operator+=(const Wrench& other) { return *this = {force + other.force, moment + other.moment}; }
    /// The same wrench about `to`, if this one is about `from`.
    Wrench moved(Vector2 from, Vector2 to) const { return {force, moment + cross(from - to, force)}; }
};

/// The stress on a section, in cells of water. Tension is positive. The normal stress at a distance s along the
/// section from its middle is `normal + slope * s`.
struct Traction {
    double normal = 0;
    double shear = 0;
    double slope = 0;
};

/// A section's *low* side is to its left or above it, and its *high* side is the other.
struct Section {
    /// `cells` has bit i set if the section runs past the cell `first + along() * i` on its low side.
    Section(bool horizontal, Point first_cell, Mask its_cells)
        : is_horizontal(horizontal), first(first_cell), cells(its_cells) {
        double sum = 0;
        double sum_of_squares = 0;
        for_each_bit(cells, [&](int index) {
            length += 1;
            sum += index;
            sum_of_squares += index * index;
        });
        mean_index = sum / length;
        second_moment = sum_of_squares - sum * mean_index + length / 12;
    }

    bool is_horizontal;
    Point first;
    Mask cells;
    /// Two cells that touch only by a corner are joined by a section of one cell. Its high cell is then this
    /// many cells further along than its low one.
    int skew = 0;
    double length = 0;
    double mean_index = 0;
    double second_moment = 0;  ///< of area, about the middle

    Point normal() const { return is_horizontal ? below : Point{1, 0}; }
    Point along() const { return is_horizontal ? Point{1, 0} : below; }
    /// The cross product of `normal` and `along`.
    double handedness() const { return is_horizontal ? -1 : 1; }
    Point low_cell(int index) const { return first + along() * index; }
    Point high_cell(int index) const { return low_cell(index + skew) + normal(); }
    Vector2 point_at(double index) const {
        return middle_of(first) + Vector2::of(normal()) * 0.5 + Vector2::of(along()) * (index + skew / 2.0);
    }
    Vector2 middle() const { return point_at(mean_index); }

    /// The traction that balances the loads on the low side, which are given about the section's middle. The
    /// slope is the bending stress of beam theory, M / I.
    Traction balancing(const Wrench& loads) const {
        return {-dot(loads.force, Vector2::of(normal())) / length,
                -dot(loads.force, Vector2::of(along())) / length, handedness() * loads.moment / second_moment};
    }

    /// What a traction does to one cell of the low side, about that cell's point of the section.
    Wrench on_low_cell(const Traction& traction, int index) const {
        return {Vector2::of(normal()) * (traction.normal + traction.slope * (index - mean_index)) +
                    Vector2::of(along()) * traction.shear,
                -handedness() * traction.slope / 12};
    }
};

}  // namespace scree::stress
