#include "stress/cholesky.hpp"

#include <algorithm>
#include <cassert>

// Vector code could add in another order on another processor.
#define EIGEN_DONT_VECTORIZE
#include <Eigen/OrderingMethods>
#include <Eigen/SparseCholesky>

namespace scree::stress {

namespace {

using SparseMatrix = Eigen::SparseMatrix<double>;

/// The place of each block row in the order of elimination. Ordering whole blocks is several times faster than
/// ordering their entries.
std::vector<int> elimination_ranks(std::span<const MatrixBlock> matrix, int count) {
    std::vector<Eigen::Triplet<double>> places;
    places.reserve(matrix.size());
    for (const MatrixBlock& block : matrix) places.emplace_back(block.row, block.column, 1);
    SparseMatrix pattern(count, count);
    pattern.setFromTriplets(places.begin(), places.end());
    Eigen::AMDOrdering<int>::PermutationType order;
    Eigen::AMDOrdering<int>()(pattern, order);
    std::vector<int> ranks(count);
    for (int rank = 0; rank < count; ++rank) ranks[order.indices()[rank]] = rank;
    return ranks;
}

void move_to_upper_triangle(MatrixBlock& block) {
    if (block.row <= block.column) return;
    std::swap(block.row, block.column);
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < row; ++column)
            std::swap(block.entries[row][column], block.entries[column][row]);
}

/// Sorts the blocks by column and then by row, and adds up those at one place.
std::vector<MatrixBlock> merged(std::span<const MatrixBlock> matrix) {
    std::vector<std::array<int, 3>> order;
    for (int index = 0; const MatrixBlock& block : matrix) order.push_back({block.column, block.row, index++});
    std::ranges::sort(order);
    std::vector<MatrixBlock> sums;
    sums.reserve(matrix.size());
    for (const auto& [column, row, index] : order) {
        if (sums.empty() || sums.back().row != row || sums.back().column != column)
            sums.push_back({row, column});
        for (int entry = 0; entry < 9; ++entry)
            sums.back().entries[entry / 3][entry % 3] += matrix[index].entries[entry / 3][entry % 3];
    }
    return sums;
}

SparseMatrix upper_triangle(std::span<const MatrixBlock> blocks, int count) {
    SparseMatrix upper(Eigen::Index{3} * count, Eigen::Index{3} * count);
    upper.reserve(static_cast<Eigen::Index>(9 * blocks.size()));
    auto first = blocks.begin();
    for (int column = 0; column < 3 * count; ++column) {
        while (first->column < column / 3) ++first;
        upper.startVec(column);
        for (auto block = first; block != blocks.end() && block->column == column / 3; ++block)
            for (int row = 3 * block->row; row < 3 * block->row + 3 && row <= column; ++row)
                upper.insertBack(row, column) = block->entries[row % 3][column % 3];
    }
    upper.finalize();
    return upper;
}

}  // namespace

std::vector<Vector3> solve_by_cholesky(std::vector<MatrixBlock> matrix, std::span<const Vector3> right_side) {
    const int count = static_cast<int>(right_side.size());
    if (count == 0) return {};
    const std::vector<int> ranks = elimination_ranks(matrix, count);
    for (MatrixBlock& block : matrix) {
        block.row = ranks[block.row];
        block.column = ranks[block.column];
        move_to_upper_triangle(block);
    }
    const Eigen::SimplicialLDLT<SparseMatrix, Eigen::Upper, Eigen::NaturalOrdering<int>> factors(
        upper_triangle(merged(matrix), count));
    assert(factors.info() == Eigen::Success);

    Eigen::VectorXd values(3 * count);
    for (int index = 0; index < 3 * count; ++index)
        values[3 * ranks[index / 3] + index % 3] = right_side[index / 3][index % 3];
    const Eigen::VectorXd solved = factors.solve(values);
    std::vector<Vector3> solution(count);
    for (int index = 0; index < 3 * count; ++index)
        solution[index / 3][index % 3] = solved[3 * ranks[index / 3] + index % 3];
    return solution;
}

}  // namespace scree::stress
