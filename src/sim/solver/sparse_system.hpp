#pragma once

#include <cassert>
#include <vector>
#include "scree/base/coords.hpp"
#include "sim/push_in_place.hpp"

namespace scree {

/// A sparse symmetric linear system: a weighted graph Laplacian plus a diagonal. Row i reads
///
///     d[i] x[i] + the sum over its off-diagonal entries (i, j) of weight (x[i] - x[j]) = b[i]
///
/// The unknowns are split into subdomains, which threads can smooth at the same time.
struct SparseSystem {
    struct OffDiagonal {
        int first;
        int second;
        float weight;
    };

    /// A run of unknowns that one job works on, and the off-diagonal entries within it.
    struct Subdomain {
        int first = 0;
        int end = 0;
        std::vector<OffDiagonal> off_diagonals;
    };

    /// A system or a subdomain of fewer unknowns is not worth a second thread.
    static constexpr int smallest_shared = 2048;
    static constexpr int smallest_subdomain = 400;
    /// Subdomains are split only where x is a multiple of 2^seam_bits, so that no aggregate on the first levels
    /// straddles two of them.
    static constexpr int seam_bits = 4;

    /// The position of each unknown on a lattice. Neighbors there are merged on the coarser levels.
    std::vector<Point> places;
    /// The terms d[i] of the equation above.
    std::vector<float> diagonal_terms;
    std::vector<Subdomain> subdomains;
    std::vector<OffDiagonal> crossings;  ///< the off-diagonal entries between subdomains

    int size() const { return static_cast<int>(places.size()); }

    void clear() {
        places.clear();
        diagonal_terms.clear();
        subdomains.clear();
        crossings.clear();
        subdomain_of_.clear();
    }

    /// Adds an unknown, and returns its index. Add unknowns from left to right, or there will be few subdomains
    /// for threads to share.
    int add_unknown(Point place, float diagonal_term) {
        if (subdomains.empty() || (size() - subdomains.back().first >= smallest_subdomain &&
                                   place.x >> seam_bits > places.back().x >> seam_bits))
            subdomains.push_back({size(), size()});
        subdomain_of_.push_back(static_cast<int>(subdomains.size()) - 1);
        places.push_back(place);
        diagonal_terms.push_back(diagonal_term);
        return subdomains.back().end++;
    }

    void couple(int first, int second, float weight) {
        assert(first != second && std::max(first, second) < size() && weight >= 0);
        Subdomain& subdomain = subdomains[subdomain_of_[first]];
        if (subdomain.off_diagonals.empty())
            subdomain.off_diagonals.reserve(3 * static_cast<std::size_t>(subdomain.end - subdomain.first));
        push_in_place(subdomain_of_[first] == subdomain_of_[second] ? subdomain.off_diagonals : crossings,
                      {first, second, weight});
    }

    /// Merges all the subdomains into one. No unknowns or entries may be added afterward.
    void join_subdomains() {
        Subdomain& whole = subdomains.front();
        whole.end = size();
        for (std::size_t index = 1; index < subdomains.size(); ++index)
            whole.off_diagonals.insert(whole.off_diagonals.end(), subdomains[index].off_diagonals.begin(),
                                       subdomains[index].off_diagonals.end());
        whole.off_diagonals.insert(whole.off_diagonals.end(), crossings.begin(), crossings.end());
        subdomains.resize(1);
        crossings.clear();
    }

private:
    std::vector<int> subdomain_of_;
};

}  // namespace scree
