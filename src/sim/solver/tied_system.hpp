#pragma once

#include <vector>
#include "scree/base/coords.hpp"
#include "sim/push_in_place.hpp"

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

    /// A run of unknowns that one job works on, and the ties within it.
    struct Slab {
        int first = 0;
        int end = 0;
        std::vector<Tie> ties;
    };

    /// A system or a slab of fewer unknowns is not worth a second thread.
    static constexpr int smallest_shared = 2048;
    static constexpr int smallest_slab = 400;
    /// Slabs part only at multiples of this many places, so that the first levels can merge all neighbors.
    static constexpr int seam_bits = 4;

    std::vector<Point> places;  ///< on a lattice; neighbors there are merged on the coarser levels
    std::vector<float> anchors;
    std::vector<Slab> slabs;
    std::vector<Tie> crossings;  ///< the ties between slabs

    int size() const { return static_cast<int>(places.size()); }

    void clear() {
        places.clear();
        anchors.clear();
        slabs.clear();
        crossings.clear();
        slab_of_.clear();
    }

    /// Add them from left to right, or there will be few slabs.
    int add_unknown(Point place, float anchor) {
        if (slabs.empty() || (size() - slabs.back().first >= smallest_slab &&
                              place.x >> seam_bits > places.back().x >> seam_bits))
            slabs.push_back({size(), size()});
        slab_of_.push_back(static_cast<int>(slabs.size()) - 1);
        places.push_back(place);
        anchors.push_back(anchor);
        return slabs.back().end++;
    }

    void tie(int first, int second, float weight) {
        Slab& slab = slabs[slab_of_[first]];
        if (slab.ties.empty()) slab.ties.reserve(3 * static_cast<std::size_t>(slab.end - slab.first));
        push_in_place(slab_of_[first] == slab_of_[second] ? slab.ties : crossings, {first, second, weight});
    }

    /// Makes one slab of all. Nothing more may be added.
    void join_slabs() {
        Slab& whole = slabs.front();
        whole.end = size();
        for (std::size_t index = 1; index < slabs.size(); ++index)
            whole.ties.insert(whole.ties.end(), slabs[index].ties.begin(), slabs[index].ties.end());
        whole.ties.insert(whole.ties.end(), crossings.begin(), crossings.end());
        slabs.resize(1);
        crossings.clear();
    }

private:
    std::vector<int> slab_of_;
};

}  // namespace scree
