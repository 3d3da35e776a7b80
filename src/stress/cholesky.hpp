#pragma once

// The linear solver of the stress model.

#include <array>
#include <span>
#include <vector>

namespace scree::stress {

using Vector3 = std::array<double, 3>;

/// A block of 3 x 3 entries in a symmetric matrix. Blocks at the same place are added together. A block off the
/// diagonal also stands for its transpose, on the other side of the diagonal.
struct MatrixBlock {
    int row = 0;
    int column = 0;
    std::array<Vector3, 3> entries{};
};

/// Solves a symmetric, positive definite system by sparse Cholesky factorization, in minimum-degree order.
std::vector<Vector3> solve_by_cholesky(std::vector<MatrixBlock> matrix, std::span<const Vector3> right_side);

}  // namespace scree::stress
