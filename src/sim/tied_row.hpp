#pragma once

#include <vector>

namespace scree {

/// A row of unknowns, each tied to its neighbors, and at the ends to zero:
///
///     weights[i] x[i] + ties[i] (x[i] - x[i-1]) + ties[i+1] (x[i] - x[i+1]) = values[i]
class TiedRow {
public:
    std::vector<float> weights;
    std::vector<float> ties;
    std::vector<float> values;

    void reset(std::size_t count) {
        weights.assign(count, 1);
        ties.assign(count + 1, 0);
        values.assign(count, 0);
        passed_on_.resize(count);
    }

    /// Replaces `values` with the unknowns, by the Thomas algorithm.
    void solve() {
        // Carrying the share that is not passed on avoids subtracting two large, nearly equal numbers.
        float held = 1;
        float value = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const float own = weights[i] + ties[i] * held;
            const float inverse = 1 / (own + ties[i + 1]);
            held = own * inverse;
            passed_on_[i] = ties[i + 1] * inverse;
            values[i] = value =
                (values[i] + ties[i] * value) * inverse + floor_of_denormals - floor_of_denormals;
        }
        value = 0;
        for (std::size_t i = values.size(); i-- > 0;)
            values[i] = value = values[i] + passed_on_[i] * value + floor_of_denormals - floor_of_denormals;
    }

private:
    /// Adding this and taking it away rounds the smallest floats, which are very slow, to zero.
    static constexpr float floor_of_denormals = 1e-6F;

    std::vector<float> passed_on_;
};

}  // namespace scree
