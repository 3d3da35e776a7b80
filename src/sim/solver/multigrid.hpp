#pragma once

#include <span>
#include <vector>
#include "scree/base/coords.hpp"

namespace scree {

/// Unknowns that are tied to one another and to zero:
///
///     anchor[i] x[i] + the sum over i's ties of weight (x[i] - x[other]) = b[i]
struct TiedSystem {
    struct Tie {
        int first;
        int second;
        float weight;
    };

    std::vector<Point> places;  ///< on a lattice; neighbors there are merged on the coarser levels
    std::vector<float> anchors;
    std::vector<Tie> ties;

    int add_unknown(Point place, float anchor) {
        places.push_back(place);
        anchors.push_back(anchor);
        return static_cast<int>(places.size()) - 1;
    }
};

/// A preconditioner for such a system, by aggregation. Only unknowns that are tied are ever merged, so the
/// coarse levels keep every wall.
class Multigrid {
public:
    /// Takes the system apart.
    void prepare(TiedSystem& system);

    void multiply(std::span<const float> x, std::span<float> product) const;
    /// One symmetric V-cycle from zero.
    void approximate(std::span<const float> b, std::span<float> x) { descend(0, b, x); }

private:
    struct Entry {
        int other;
        float weight;
    };

    /// The ties of each unknown to those before it. A sweep that scatters along them covers the rest.
    struct Level {
        std::vector<int> starts;
        std::vector<Entry> entries;
        std::vector<float> diagonal;
        std::vector<float> inverse;
        std::vector<int> parents;  ///< on the next level; its last unknown is a dummy for those with no ties
        std::vector<float> b, x, from_later;

        std::span<const Entry> earlier(std::size_t i) const {
            return {entries.data() + starts[i], entries.data() + starts[i + 1]};
        }
        void take(const TiedSystem& system);
        void coarsen(TiedSystem& system);
    };

    void descend(std::size_t depth, std::span<const float> b, std::span<float> x);

    std::vector<Level> levels_;
    std::size_t depth_ = 0;
};

}  // namespace scree
