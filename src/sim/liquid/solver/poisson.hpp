#pragma once

#include "scree/world/hand_over.hpp"
#include "sim/liquid/grid/field.hpp"

namespace scree::liquid {

/// A symmetric 3 x 3 matrix that takes a force and a torque to a velocity and a spin, or the reverse.
struct TwistMatrix {
    Twist x;
    Twist y;
    Twist angular;

    Twist operator*(Twist twist) const { return {{dot(x, twist), dot(y, twist)}, dot(angular, twist)}; }
    /// Adds `mass` times the outer product of `direction` with itself.
    void add_outer(Twist direction, float mass) {
        x = x + direction * (mass * direction.linear.x);
        y = y + direction * (mass * direction.linear.y);
        angular = angular + direction * (mass * direction.angular);
    }
    TwistMatrix inverse() const;
};

/// The pressure Poisson equation, with bodies that give way: (L + J M⁻¹ Jᵀ) p = b.
///
/// L is a five-point Laplacian on rows of sixteen unknowns, with further off-diagonal entries in a list. Each
/// body adds a term of rank three, in which M is its mass and J has the areas that each unknown presses on
/// (Batty, Bertails and Bridson 2007).
struct PoissonSystem {
    /// Sixteen unknowns. Those to the left and right of an unknown have the numbers before and after its own.
    struct Row {
        int first = 0;
        int above = 0;  ///< the first unknown of the row above, or 0, which starts a row of zeros
        int beneath = 0;
        Point place;  ///< in rows of sixteen across and in single rows down; never negative
    };

    struct Entry {
        int first = 0;
        int second = 0;
        float weight = 0;
    };

    struct Patch {
        int unknown = 0;
        Twist area;
    };

    struct Body {
        std::vector<Patch> patches;
        TwistMatrix inverse_mass;
    };

    int size = 0;
    /// First come those that lie on the lattice, row by row. The others have no neighbors but through
    /// `entries`.
    std::vector<Row> rows;
    std::size_t lattice_rows = 0;
    Field to_left;   ///< the weight between an unknown and the one to its left
    Field to_above;  ///< likewise
    Field diagonal;  ///< 0 where there is no unknown
    /// The part of the diagonal that holds an unknown to a fixed value, which is what the coarse levels keep.
    Field grounding;
    std::vector<Entry> entries;
    std::vector<Body> bodies;
    Field right_side;
};

/// Conjugate gradients, preconditioned by one V-cycle of geometric multigrid. It keeps only scratch memory.
struct PoissonSolver {
    /// A coarse level. Each of its unknowns stands for a square of four on the level before.
    struct Level {
        PoissonSystem system;
        /// For each row, the first unknowns of the finer rows that it covers: top left, top right, bottom left
        /// and bottom right.
        std::vector<std::array<int, 4>> children;
    };

    /// What a V-cycle needs on one level.
    struct Vectors {
        Field inverse_diagonal;
        Field wanted;
        Field result;
        Field scratch;
    };

    std::vector<Level> coarse;
    std::vector<Vectors> vectors;
    std::size_t depth = 0;  ///< the coarse levels that are in use
    Field direction;
    Field product;

    /// Improves `x` until the energy of its error, r · A⁻¹r as the V-cycle estimates it, is below `enough`.
    /// Returns the number of iterations.
    int solve(const PoissonSystem& system, Field& x, double enough, int most_iterations);
};

/// Lays out the rows of a system's coarse levels. Returns how many there are.
std::size_t coarsen(const PoissonSystem& finest, std::vector<PoissonSolver::Level>& levels);

}  // namespace scree::liquid
