#pragma once

#include <deque>
#include <span>
#include "scree/base/workers.hpp"
#include "sim/solver/sparse_system.hpp"

namespace scree {

/// An aggregation multigrid preconditioner for a `SparseSystem`. Each coarser level merges the unknowns in
/// squares of 2 x 2 places. Only unknowns that are coupled are merged, so the coarse levels keep every wall.
///
/// The smoother is Gauss-Seidel within each subdomain, and Jacobi between subdomains: each sees the others as
/// they were before the sweep. So the result does not depend on the number of threads.
class Multigrid {
public:
    explicit Multigrid(Workers& workers) : workers_(workers), levels_(1) {}

    /// Returns the system to solve. Fill it in, and then call `prepare` to build the coarse levels.
    SparseSystem& system() { return levels_.front().system; }
    void prepare();

    void multiply(std::span<const float> x, std::span<float> product) const;
    /// Approximates the solution of A x = b by one symmetric V-cycle, starting from x = 0.
    void approximate(std::span<const float> b, std::span<float> x) { descend(0, b, x); }

private:
    using Subdomain = SparseSystem::Subdomain;

    struct Entry {
        int other;
        float weight;
    };

    /// The strictly lower triangle of a subdomain's matrix, in compressed sparse row form. The matrix is
    /// symmetric, so a sweep applies the upper triangle by scattering along the same entries.
    struct alignas(64) Rows {
        int first = 0;
        int end = 0;
        std::vector<int> starts;
        std::vector<Entry> entries;
        int aggregates = 0;

        std::span<const Entry> earlier(int i) const {
            return {entries.data() + starts[i - first], entries.data() + starts[i - first + 1]};
        }
        void take(const Subdomain& subdomain);
    };

    struct Level {
        SparseSystem system;
        std::vector<Rows> rows;  ///< by subdomain
        std::vector<float> diagonal;
        std::vector<float> inverse;
        std::vector<std::uint8_t> is_coupled;
        /// For each unknown, its aggregate on the next coarser level. There each subdomain ends in a dummy
        /// unknown, which is the parent of all unknowns that have no off-diagonal entries.
        std::vector<int> parents;
        std::vector<float> b, x, from_later;

        void weigh(const SparseSystem::OffDiagonal& off_diagonal);
        void aggregate(Rows& own);
        void hand_down(const Rows& own, SparseSystem& coarse, Subdomain& subdomain);
        void sweep_forward(const Rows& own, std::span<const float> wanted, std::span<float> values,
                           Level& coarse);
        void sweep_back(const Rows& own, std::span<float> values, const Level& coarse);
    };

    void for_each_subdomain(const Level& level, const std::function<void(std::size_t)>& job) const;
    void take_system(Level& level);
    void coarsen(Level& level, SparseSystem& coarse);
    void descend(std::size_t depth, std::span<const float> b, std::span<float> x);

    Workers& workers_;
    std::deque<Level> levels_;
    std::size_t depth_ = 0;
};

}  // namespace scree
