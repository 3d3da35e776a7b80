#include "sim/solver/multigrid.hpp"
#include "scree/base/disjoint_sets.hpp"

namespace scree {

namespace {

/// Merged unknowns are flat, which makes a coarse level twice too stiff. Two would make the cycle indefinite.
constexpr float overcorrection = 1.8F;

Point coarser(Point place) {
    return {place.x >> 1, place.y >> 1};
}

}  // namespace

/// Ties between the same two unknowns are summed.
void Multigrid::Level::take(const TiedSystem& system) {
    const std::size_t count = system.places.size();
    diagonal = system.anchors;
    starts.assign(count + 2, 0);
    for (const TiedSystem::Tie& tie : system.ties) ++starts[std::max(tie.first, tie.second) + 2];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    entries.resize(system.ties.size());
    for (const auto [first, second, weight] : system.ties) {
        entries[starts[std::max(first, second) + 1]++] = {std::min(first, second), weight};
        diagonal[first] += weight;
        diagonal[second] += weight;
    }

    std::vector<int> last_entry(count, -1);
    int kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::span row = earlier(i);
        starts[i] = kept;
        for (const Entry entry : row) {
            if (last_entry[entry.other] >= starts[i])
                entries[last_entry[entry.other]].weight += entry.weight;
            else
                entries[last_entry[entry.other] = kept++] = entry;
        }
    }
    starts[count] = kept;
    entries.resize(kept);
    for (std::vector<float>* each : {&inverse, &b, &x, &from_later}) each->resize(count);
    std::ranges::transform(diagonal, inverse.begin(), [](float value) { return value > 0 ? 1 / value : 0; });
}

void Multigrid::Level::coarsen(TiedSystem& system) {
    const int count = static_cast<int>(system.places.size());
    DisjointSets sets(count);
    std::vector<std::uint8_t> is_tied(count);
    for (int i = 0; i < count; ++i) {
        for (const Entry entry : earlier(i)) {
            is_tied[i] = is_tied[entry.other] = 1;
            if (coarser(system.places[i]) == coarser(system.places[entry.other])) sets.unite(i, entry.other);
        }
    }

    TiedSystem coarse;
    parents.resize(count);
    for (int i = 0; i < count; ++i) {
        if (is_tied[i] == 0) continue;
        const int root = sets.find(i);
        parents[i] = root == i ? coarse.add_unknown(coarser(system.places[i]), 0) : parents[root];
        coarse.anchors[parents[i]] += system.anchors[i];
    }
    const int dummy = coarse.add_unknown({}, 0);
    coarse.ties.reserve(entries.size());
    for (int i = 0; i < count; ++i) {
        if (is_tied[i] == 0) parents[i] = dummy;
        for (const auto [other, weight] : earlier(i))
            if (parents[i] != parents[other]) coarse.ties.push_back({parents[i], parents[other], weight});
    }
    system = std::move(coarse);
}

void Multigrid::prepare(TiedSystem& system) {
    for (depth_ = 0;; ++depth_) {
        if (depth_ == levels_.size()) levels_.emplace_back();
        levels_[depth_].take(system);
        if (system.ties.empty()) return;
        levels_[depth_].coarsen(system);
    }
}

void Multigrid::multiply(std::span<const float> x, std::span<float> product) const {
    const Level& level = levels_.front();
    for (std::size_t i = 0; i < x.size(); ++i) {
        const float own = x[i];
        float sum = level.diagonal[i] * own;
        for (const auto [other, weight] : level.earlier(i)) {
            sum -= weight * x[other];
            product[other] -= weight * own;
        }
        product[i] = sum;
    }
}

void Multigrid::descend(std::size_t depth, std::span<const float> b, std::span<float> x) {
    Level& level = levels_[depth];
    if (depth == depth_) {
        std::ranges::transform(b, level.inverse, x.begin(), std::multiplies());
        return;
    }
    // After a Gauss-Seidel sweep from zero, what is left of an equation is what later unknowns have added.
    std::ranges::fill(level.from_later, 0.0F);
    for (std::size_t i = 0; i < x.size(); ++i) {
        float sum = b[i];
        for (const auto [other, weight] : level.earlier(i)) sum += weight * x[other];
        const float own = x[i] = sum * level.inverse[i];
        for (const auto [other, weight] : level.earlier(i)) level.from_later[other] += weight * own;
    }
    Level& coarse = levels_[depth + 1];
    std::ranges::fill(coarse.b, 0.0F);
    for (std::size_t i = 0; i < x.size(); ++i) coarse.b[level.parents[i]] += level.from_later[i];
    descend(depth + 1, coarse.b, coarse.x);
    for (std::size_t i = 0; i < x.size(); ++i) x[i] += overcorrection * coarse.x[level.parents[i]];

    std::ranges::copy(b, level.from_later.begin());
    for (std::size_t i = x.size(); i-- > 0;) {
        float sum = 0;
        for (const auto [other, weight] : level.earlier(i)) sum += weight * x[other];
        const float own = x[i] = (sum + level.from_later[i]) * level.inverse[i];
        for (const auto [other, weight] : level.earlier(i)) level.from_later[other] += weight * own;
    }
}

}  // namespace scree
