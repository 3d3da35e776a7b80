#pragma once

#include "sim/solver/multigrid.hpp"

namespace scree {

/// Returns the dot product of two vectors. It keeps eight partial sums, so that the compiler can vectorize it
/// while the order of the additions stays fixed.
inline double inner_product(std::span<const float> a, std::span<const float> b) {
    constexpr std::size_t lanes = 8;
    std::array<float, lanes> sums{};
    std::size_t i = 0;
    for (; i + lanes <= a.size(); i += lanes)
        for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += a[i + lane] * b[i + lane];
    double total = 0;
    for (; i < a.size(); ++i) total += a[i] * b[i];
    for (const float sum : sums) total += sum;
    return total;
}

/// The preconditioned conjugate gradient method (Hestenes and Stiefel 1952), which solves A x = b for a
/// symmetric positive definite A. It keeps only scratch memory between solves.
class ConjugateGradients {
public:
    /// Improves `x` in place. `residuals` must be r = b - A x on entry, and is kept up to date. The iteration
    /// stops when the dot product of r with the preconditioned r is below `enough`, or after `most_iterations`.
    /// `multiply(v, out)` must compute out = A v. The preconditioner `multigrid` may have been built from only
    /// a part of A.
    void improve(std::span<float> x, std::span<float> residuals, Multigrid& multigrid, auto multiply,
                 double enough, int most_iterations) {
        assert(x.size() == residuals.size());
        direction_.assign(x.size(), 0);
        scratch_.resize(x.size());
        double last_error = 0;
        for (int iteration = 0; iteration < most_iterations; ++iteration) {
            multigrid.approximate(residuals, scratch_);
            const double error = inner_product(residuals, scratch_);
            if (!(error > 0)) return;
            const float carried = iteration == 0 ? 0 : static_cast<float>(error / last_error);
            last_error = error;
            for (std::size_t i = 0; i < x.size(); ++i) direction_[i] = scratch_[i] + carried * direction_[i];
            multiply(direction_, scratch_);
            const double stiffness = inner_product(direction_, scratch_);
            if (!(stiffness > 0)) return;
            const auto stride = static_cast<float>(error / stiffness);
            for (std::size_t i = 0; i < x.size(); ++i) {
                x[i] += stride * direction_[i];
                residuals[i] -= stride * scratch_[i];
            }
            if (error < enough) return;
        }
    }

private:
    std::vector<float> direction_;
    std::vector<float> scratch_;
};

}  // namespace scree
