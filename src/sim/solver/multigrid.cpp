#include "sim/solver/multigrid.hpp"
#include "scree/base/disjoint_sets.hpp"

#include "sim/push_in_place.hpp"

namespace scree {

namespace {

/// The factor by which the coarse correction is scaled. Piecewise constant interpolation makes a coarse level
/// about twice too stiff, but a factor of 2 would make the preconditioner indefinite.
constexpr float overcorrection = 1.8F;

Point coarser(Point place) {
    return {place.x >> 1, place.y >> 1};
}

}  // namespace

/// Builds the rows from a subdomain's list of entries. Entries between the same two unknowns are summed.
void Multigrid::Rows::take(const Subdomain& subdomain) {
    first = subdomain.first;
    end = subdomain.end;
    const int count = end - first;
    starts.assign(count + 2, 0);
    for (const SparseSystem::OffDiagonal& off_diagonal : subdomain.off_diagonals)
        ++starts[std::max(off_diagonal.first, off_diagonal.second) - first + 2];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    entries.resize(subdomain.off_diagonals.size());
    for (const auto [one, other, weight] : subdomain.off_diagonals)
        entries[starts[std::max(one, other) - first + 1]++] = {std::min(one, other), weight};

    std::vector<int> last_entry(count, -1);
    int kept = 0;
    for (int i = 0; i < count; ++i) {
        const std::span row = earlier(first + i);
        starts[i] = kept;
        for (const Entry entry : row) {
            int& last = last_entry[entry.other - first];
            if (last >= starts[i])
                entries[last].weight += entry.weight;
            else
                entries[last = kept++] = entry;
        }
    }
    starts[count] = kept;
    entries.resize(kept);
}

void Multigrid::Level::weigh(const SparseSystem::OffDiagonal& off_diagonal) {
    diagonal[off_diagonal.first] += off_diagonal.weight;
    diagonal[off_diagonal.second] += off_diagonal.weight;
    is_coupled[off_diagonal.first] = is_coupled[off_diagonal.second] = 1;
}

/// Groups a subdomain's unknowns into aggregates, and numbers those from zero in `parents`.
void Multigrid::Level::aggregate(Rows& own) {
    DisjointSets sets(own.end - own.first);
    for (int i = own.first; i < own.end; ++i)
        for (const Entry entry : own.earlier(i))
            if (coarser(system.places[i]) == coarser(system.places[entry.other]))
                sets.unite(i - own.first, entry.other - own.first);
    own.aggregates = 0;
    for (int i = own.first; i < own.end; ++i) {
        const int root = own.first + sets.find(i - own.first);
        if (is_coupled[i] != 0) parents[i] = root == i ? own.aggregates++ : parents[root];
    }
}

/// Builds one subdomain of the coarse system, by summing the entries of each aggregate (the Galerkin product).
void Multigrid::Level::hand_down(const Rows& own, SparseSystem& coarse, Subdomain& subdomain) {
    std::vector<SparseSystem::OffDiagonal> off_diagonals = std::move(subdomain.off_diagonals);
    off_diagonals.clear();
    for (int i = own.first; i < own.end; ++i) {
        const int parent = parents[i] = is_coupled[i] != 0 ? subdomain.first + parents[i] : subdomain.end - 1;
        if (is_coupled[i] == 0) continue;
        coarse.places[parent] = coarser(system.places[i]);
        coarse.diagonal_terms[parent] += system.diagonal_terms[i];
        for (const auto [other, weight] : own.earlier(i))
            if (parent != parents[other]) push_in_place(off_diagonals, {parent, parents[other], weight});
    }
    subdomain.off_diagonals = std::move(off_diagonals);
}

/// Runs a forward Gauss-Seidel sweep from zero, and restricts the residual to the coarse level. After such a
/// sweep, an equation's residual is just the contribution of the later unknowns.
void Multigrid::Level::sweep_forward(const Rows& own, std::span<const float> wanted, std::span<float> values,
                                     Level& coarse) {
    std::fill(from_later.begin() + own.first, from_later.begin() + own.end, 0.0F);
    for (int i = own.first; i < own.end; ++i) {
        float sum = wanted[i];
        for (const auto [other, weight] : own.earlier(i)) sum += weight * values[other];
        const float value = values[i] = sum * inverse[i];
        for (const auto [other, weight] : own.earlier(i)) from_later[other] += weight * value;
    }
    for (int i = own.first; i < own.end; ++i) coarse.b[parents[i]] += std::exchange(from_later[i], wanted[i]);
}

/// Adds the coarse correction, and then runs a backward Gauss-Seidel sweep.
void Multigrid::Level::sweep_back(const Rows& own, std::span<float> values, const Level& coarse) {
    for (int i = own.first; i < own.end; ++i) values[i] += overcorrection * coarse.x[parents[i]];
    for (int i = own.end; i-- > own.first;) {
        float sum = 0;
        for (const auto [other, weight] : own.earlier(i)) sum += weight * values[other];
        const float value = values[i] = (sum + from_later[i]) * inverse[i];
        for (const auto [other, weight] : own.earlier(i)) from_later[other] += weight * value;
    }
}

void Multigrid::for_each_subdomain(const Level& level, const std::function<void(std::size_t)>& job) const {
    workers_.for_each(level.rows.size(), 2, job);
}

void Multigrid::take_system(Level& level) {
    const SparseSystem& system = level.system;
    level.rows.resize(system.subdomains.size());
    level.diagonal = system.diagonal_terms;
    level.is_coupled.assign(system.size(), 0);
    level.parents.resize(system.size());
    for (std::vector<float>* each : {&level.inverse, &level.b, &level.x, &level.from_later})
        each->resize(system.size());
    for (const SparseSystem::OffDiagonal& off_diagonal : system.crossings) level.weigh(off_diagonal);
    for_each_subdomain(level, [&](std::size_t index) {
        const Subdomain& subdomain = system.subdomains[index];
        for (const SparseSystem::OffDiagonal& off_diagonal : subdomain.off_diagonals) level.weigh(off_diagonal);
        for (int i = subdomain.first; i < subdomain.end; ++i)
            level.inverse[i] = level.diagonal[i] > 0 ? 1 / level.diagonal[i] : 0;
        level.rows[index].take(subdomain);
        level.aggregate(level.rows[index]);
    });
}

void Multigrid::coarsen(Level& level, SparseSystem& coarse) {
    coarse.subdomains.resize(level.rows.size());
    int count = 0;
    for (std::size_t index = 0; index < level.rows.size(); ++index) {
        coarse.subdomains[index].first = count;
        coarse.subdomains[index].end = count += level.rows[index].aggregates + 1;
    }
    coarse.places.resize(count);
    coarse.diagonal_terms.assign(count, 0);
    for_each_subdomain(level, [&](std::size_t index) {
        level.hand_down(level.rows[index], coarse, coarse.subdomains[index]);
    });
    coarse.crossings.clear();
    for (const auto [first, second, weight] : level.system.crossings)
        coarse.crossings.push_back({level.parents[first], level.parents[second], weight});
}

void Multigrid::prepare() {
    for (depth_ = 0;; ++depth_) {
        Level& level = levels_[depth_];
        if (level.system.size() < SparseSystem::smallest_shared || depth_ >= SparseSystem::seam_bits)
            level.system.join_subdomains();
        take_system(level);
        if (std::ranges::all_of(level.rows, [](const Rows& rows) { return rows.aggregates == 0; })) return;
        if (depth_ + 1 == levels_.size()) levels_.emplace_back();
        coarsen(level, levels_[depth_ + 1].system);
    }
}

void Multigrid::multiply(std::span<const float> x, std::span<float> product) const {
    const Level& level = levels_.front();
    for_each_subdomain(level, [&](std::size_t index) {
        const Rows& rows = level.rows[index];
        for (int i = rows.first; i < rows.end; ++i) {
            const float own = x[i];
            float sum = level.diagonal[i] * own;
            for (const auto [other, weight] : rows.earlier(i)) {
                sum -= weight * x[other];
                product[other] -= weight * own;
            }
            product[i] = sum;
        }
    });
    for (const auto [first, second, weight] : level.system.crossings) {
        product[first] -= weight * x[second];
        product[second] -= weight * x[first];
    }
}

void Multigrid::descend(std::size_t depth, std::span<const float> b, std::span<float> x) {
    Level& level = levels_[depth];
    if (depth == depth_) {
        std::ranges::transform(b, level.inverse, x.begin(), std::multiplies());
        return;
    }
    Level& coarse = levels_[depth + 1];
    std::ranges::fill(coarse.b, 0.0F);
    for_each_subdomain(level, [&](std::size_t index) { level.sweep_forward(level.rows[index], b, x, coarse); });
    for (const auto [first, second, weight] : level.system.crossings) {
        coarse.b[level.parents[first]] += weight * x[second];
        coarse.b[level.parents[second]] += weight * x[first];
    }

    descend(depth + 1, coarse.b, coarse.x);

    const auto corrected = [&](int i) { return x[i] + overcorrection * coarse.x[level.parents[i]]; };
    for (const auto [first, second, weight] : level.system.crossings) {
        level.from_later[first] += weight * corrected(second);
        level.from_later[second] += weight * corrected(first);
    }
    for_each_subdomain(level, [&](std::size_t index) { level.sweep_back(level.rows[index], x, coarse); });
}

}  // namespace scree
