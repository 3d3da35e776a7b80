#pragma once

#include <cassert>
#include <vector>

namespace scree {

/// A symmetric tridiagonal linear system, in which x is zero beyond both ends:
///
///     weights[i] x[i] + couplings[i] (x[i] - x[i-1]) + couplings[i+1] (x[i] - x[i+1]) = values[i]
class TridiagonalSystem {
public:
    std::vector<float> weights;
    std::vector<float> couplings;
    std::vector<float> values;

    void reset(std::size_t count) {
        weights.assign(count, 1);
        couplings.assign(count + 1, 0);
        values.assign(count, 0);
        passed_on_.resize(count);
    }

    /// Replaces `values` with the solution, by the Thomas algorithm. Each step of an elimination depends on the
    /// last, so it eliminates from both ends at once to keep the processor busy.
    void solve() {
        assert(weights.size() == values.size() && couplings.size() == values.size() + 1);
        if (values.empty()) return;
        const std::size_t last = values.size() - 1;
        const std::size_t middle = last / 2;
        Front left;
        Front right;
        for (std::size_t i = 0; last - i > middle; ++i) {
            if (i < middle) eliminate(left, i, couplings[i], couplings[i + 1]);
            eliminate(right, last - i, couplings[last - i + 1], couplings[last - i]);
        }
        values[middle] =
            (values[middle] + couplings[middle] * left.value + couplings[middle + 1] * right.value) /
            (weights[middle] + couplings[middle] * left.held + couplings[middle + 1] * right.held);
        left.value = right.value = values[middle];
        for (std::size_t out = 1; middle + out <= last; ++out) {
            if (out <= middle) substitute(left, middle - out);
            substitute(right, middle + out);
        }
    }

private:
    struct Front {
        /// One minus the elimination factor in `passed_on_`. Storing it avoids subtracting two nearly equal
        /// numbers.
        float held = 1;
        float value = 0;
    };

    /// Flushes tiny values to zero, because arithmetic on denormal floats is very slow.
    static float flushed(float value) { return value + 1e-6F - 1e-6F; }

    void eliminate(Front& front, std::size_t i, float coupling_behind, float coupling_ahead) {
        const float own = weights[i] + coupling_behind * front.held;
        const float inverse = 1 / (own + coupling_ahead);
        front = {own * inverse, flushed((values[i] + coupling_behind * front.value) * inverse)};
        passed_on_[i] = coupling_ahead * inverse;
        values[i] = front.value;
    }

    void substitute(Front& front, std::size_t i) {
        values[i] = front.value = flushed(values[i] + passed_on_[i] * front.value);
    }

    std::vector<float> passed_on_;
};

}  // namespace scree
