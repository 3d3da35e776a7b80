#pragma once

#include <deque>
#include <span>
#include "scree/base/workers.hpp"
#include "sim/solver/sparse_system.hpp"

namespace scree {

/// A preconditioner for a sparse system, by aggregation. Only unknowns that are coupled are ever merged, so the
/// coarse levels keep every wall. Each subdomain is smoothed by Gauss-Seidel on its own, and sees the others as
/// they were before the sweep, so threads change nothing.
class Multigrid {
public:
    explicit Multigrid(Workers& workers) : workers_(workers), levels_(1) {}

    /// Fill it in, and then call `prepare`.
    SparseSystem& system() { return levels_.front().system; }
    void prepare();

    void multiply(std::span<const float> x, std::span<float> product) const;
    /// One symmetric V-cycle from zero.
    void approximate(std::span<const float> b, std::span<float> x) { descend(0, b, x); }

private:
    using Subdomain = SparseSystem::Subdomain;

    struct Entry {
        int other;
        float weight;
    };

    /// The off-diagonal entries of each unknown of a subdomain to those before it. A sweep that scatters along
    /// them covers the rest.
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
        /// On the next level, where each subdomain ends in a dummy for those with no off-diagonal entries.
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
