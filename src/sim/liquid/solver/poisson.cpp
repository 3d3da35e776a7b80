#include "sim/liquid/solver/poisson.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/solver/poisson.cpp"
#include <hwy/foreach_target.h>

#include "sim/liquid/grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE {
namespace {

using Row = PoissonSystem::Row;
using Vectors = PoissonSolver::Vectors;

constexpr WideLanes lanes;

/// Two Jacobi sweeps with these weights are a Chebyshev smoother.
constexpr std::array<float, 2> smoothing_weights{0.56F, 1.39F};

/// Calls `kernel(unknown)` for vectors of all unknowns.
template <class Kernel>
HWY_INLINE void for_each_unknown(const PoissonSystem& system, Kernel kernel) {
    for (const Row& row : system.rows)
        for (int at = row.first; at < row.first + segment_size; at += WideLanes::count) kernel(at);
}

/// Calls `kernel(unknown, product)` with the product of `x` and the five-point part of the matrix.
template <class Kernel>
HWY_INLINE void for_each_product(const PoissonSystem& system, const Field& x, Kernel kernel) {
    for (const Row& row : system.rows) {
        for (int column = 0; column < segment_size; column += WideLanes::count) {
            const int at = row.first + column;
            const int under = row.beneath + column;
            const auto beside =
                lanes(system.to_left, at) * lanes(x, at - 1) + lanes(system.to_left, at + 1) * lanes(x, at + 1);
            const auto upright = lanes(system.to_above, at) * lanes(x, row.above + column) +
                                 lanes(system.to_above, under) * lanes(x, under);
            kernel(at, lanes(system.diagonal, at) * lanes(x, at) - (beside + upright));
        }
    }
}

/// Each column has its own sum, so that the vector width does not change the rounding.
double inner_product(const PoissonSystem& system, const Field& a, const Field& b) {
    alignas(64) std::array<float, segment_size> sums;
    for (int column = 0; column < segment_size; column += WideLanes::count) {
        auto sum = lanes(0);
        for (const Row& row : system.rows)
            sum = sum + lanes(a, row.first + column) * lanes(b, row.first + column);
        hn::Store(sum, WideLanes::Tag(), &sums[column]);
    }
    double total = 0;
    for (const float sum : sums) total += sum;
    return total;
}

void multiply(const PoissonSystem& system, const Field& x, Field& product) {
    for_each_product(system, x, [&](int at, auto value) HWY_ATTR { lanes.set(product, at, value); });
    for (const auto [first, second, weight] : system.entries) {
        product[first] -= weight * x[second];
        product[second] -= weight * x[first];
    }
    for (const PoissonSystem::Body& body : system.bodies) {
        Twist force;
        for (const auto& [unknown, area] : body.patches) force = force + area * x[unknown];
        const Twist motion = body.inverse_mass * force;
        for (const auto& [unknown, area] : body.patches) product[unknown] += dot(area, motion);
    }
}

/// One Jacobi sweep. The bodies are left to the conjugate gradients.
void smooth(const PoissonSystem& system, const Vectors& own, const Field& from, Field& to, float weight) {
    for_each_product(system, from, [&](int at, auto product) HWY_ATTR {
        lanes.set(to, at,
                  lanes(from, at) +
                      lanes(weight) * lanes(own.inverse_diagonal, at) * (lanes(own.wanted, at) - product));
    });
    for (const auto [first, second, coupling] : system.entries) {
        to[first] += weight * own.inverse_diagonal[first] * coupling * from[second];
        to[second] += weight * own.inverse_diagonal[second] * coupling * from[first];
    }
}

/// The values of the fine unknowns under one coarse row: of its top and bottom line, and in each of the even
/// and the odd columns.
class Children {
public:
    HWY_INLINE Children(const std::array<int, 4>& firsts, const Field& fine) {
        for (int child = 0; child < 4; ++child)
            for (int column = 0; column < segment_size; column += WideLanes::count)
                hn::Store(lanes(fine, firsts[child] + column), WideLanes::Tag(),
                          &values_[child * segment_size + column]);
    }

    /// Top left, top right, bottom left and bottom right, for the coarse unknowns from `column` on.
    HWY_INLINE std::array<WideLanes::Vector, 4> at(int column) const {
        std::array<WideLanes::Vector, 4> each;
        hn::LoadInterleaved2(WideLanes::Tag(), &values_[2 * static_cast<std::size_t>(column)], each[0],
                             each[1]);
        hn::LoadInterleaved2(WideLanes::Tag(), &values_[2 * static_cast<std::size_t>(segment_size + column)],
                             each[2], each[3]);
        return each;
    }

    HWY_INLINE WideLanes::Vector sum_at(int column) const {
        const std::array each = at(column);
        return (each[0] + each[1]) + (each[2] + each[3]);
    }

private:
    alignas(64) std::array<float, 4 * std::size_t{segment_size}> values_;
};

void find_coarse_weights(const PoissonSystem& fine, PoissonSolver::Level& level) {
    // A coarse face is twice as wide and twice as long as a fine one, so its weight is the mean of the two. A
    // fixed value lies nearer than a neighbor does, so more of its weight is kept.
    const auto half = lanes(0.5F);
    const auto share_of_grounding = lanes(0.7F);
    PoissonSystem& system = level.system;
    for (Field* field : {&system.to_left, &system.to_above, &system.diagonal, &system.grounding})
        field->prepare(system.size);
    for (std::size_t index = 0; index < system.rows.size(); ++index) {
        const Children to_left(level.children[index], fine.to_left);
        const Children to_above(level.children[index], fine.to_above);
        const Children grounding(level.children[index], fine.grounding);
        for_each_column(system.rows[index].first, [&](auto, int at, int column) HWY_ATTR {
            lanes.set(system.to_left, at, half * (to_left.at(column)[0] + to_left.at(column)[2]));
            lanes.set(system.to_above, at, half * (to_above.at(column)[0] + to_above.at(column)[1]));
            lanes.set(system.grounding, at, share_of_grounding * grounding.sum_at(column));
        });
    }
    for (const Row& row : system.rows) {
        for_each_column(row.first, [&](auto, int at, int column) HWY_ATTR {
            const auto beside = lanes(system.to_left, at) + lanes(system.to_left, at + 1);
            const auto upright = lanes(system.to_above, at) + lanes(system.to_above, row.beneath + column);
            lanes.set(system.diagonal, at, lanes(system.grounding, at) + beside + upright);
        });
    }
}

/// Each coarse unknown wants the sum of the residuals of its four fine ones.
void restrict_residual(const PoissonSolver::Level& level, const Field& residual, Field& wanted) {
    for (std::size_t index = 0; index < level.children.size(); ++index) {
        const Children residuals(level.children[index], residual);
        for_each_column(level.system.rows[index].first, [&](auto, int at, int column) HWY_ATTR {
            lanes.set(wanted, at, residuals.sum_at(column));
        });
    }
}

/// Adds each coarse unknown's correction to its four fine ones.
void prolong(const PoissonSolver::Level& level, const Field& correction, Vectors& fine) {
    for (std::size_t index = 0; index < level.children.size(); ++index) {
        const float* coarse = &correction[level.system.rows[index].first];
        std::array<float, 2 * std::size_t{segment_size}> columns;
        for (std::size_t column = 0; column < segment_size; column += WideLanes::count) {
            const auto values = hn::Load(WideLanes::Tag(), coarse + column);
            hn::StoreInterleaved2(values, values, WideLanes::Tag(), &columns[2 * column]);
        }
        for (int child = 0; child < 4; ++child) {
            for (int column = 0; column < segment_size; column += WideLanes::count) {
                const int at = level.children[index][child] + column;
                const auto value = hn::LoadU(WideLanes::Tag(), &columns[child % 2 * segment_size + column]);
                lanes.add(fine.result, at, value * lanes.positive(lanes(fine.inverse_diagonal, at)));
            }
        }
    }
}

/// A symmetric V-cycle from zero, which takes a level's `wanted` to its `result`.
void run_v_cycle(PoissonSolver& solver, const PoissonSystem& system, std::size_t depth) {
    Vectors& own = solver.vectors[depth];
    for_each_unknown(system, [&](int at) HWY_ATTR {
        lanes.set(own.scratch, at,
                  lanes(smoothing_weights[0]) * lanes(own.inverse_diagonal, at) * lanes(own.wanted, at));
    });
    smooth(system, own, own.scratch, own.result, smoothing_weights[1]);
    if (depth < solver.depth) {
        for_each_product(system, own.result, [&](int at, auto product) HWY_ATTR {
            lanes.set(own.scratch, at, lanes(own.wanted, at) - product);
        });
        for (const auto [first, second, weight] : system.entries) {
            own.scratch[first] += weight * own.result[second];
            own.scratch[second] += weight * own.result[first];
        }
        const PoissonSolver::Level& level = solver.coarse[depth];
        restrict_residual(level, own.scratch, solver.vectors[depth + 1].wanted);
        run_v_cycle(solver, level.system, depth + 1);
        prolong(level, solver.vectors[depth + 1].result, own);
    }
    smooth(system, own, own.result, own.scratch, smoothing_weights[1]);
    smooth(system, own, own.scratch, own.result, smoothing_weights[0]);
}

void prepare(const PoissonSystem& system, Vectors& own) {
    // Only the fields whose neighbors are read must be zero outside the rows.
    for (Field* field : {&own.result, &own.scratch}) field->reset(system.size);
    for (Field* field : {&own.inverse_diagonal, &own.wanted}) field->prepare(system.size);
    // Sealed air may have nothing on its diagonal but what its pistons add.
    Field& of_bodies = own.scratch;
    const int lattice_end =
        system.lattice_rows > 0 ? system.rows[system.lattice_rows - 1].first + segment_size : 0;
    for (const PoissonSystem::Body& body : system.bodies)
        for (const auto& [unknown, area] : body.patches)
            if (unknown >= lattice_end) of_bodies[unknown] += dot(area, body.inverse_mass * area);
    for_each_unknown(system, [&](int at) HWY_ATTR {
        const auto diagonal = lanes(system.diagonal, at) + lanes(of_bodies, at);
        lanes.set(own.inverse_diagonal, at, lanes.ratio(lanes.positive(diagonal), diagonal));
    });
}

int iterate(PoissonSolver& solver, const PoissonSystem& system, Field& x, double enough, int most_iterations) {
    for (std::size_t depth = 0; depth <= solver.depth; ++depth) {
        const PoissonSystem& own = depth == 0 ? system : solver.coarse[depth - 1].system;
        prepare(own, solver.vectors[depth]);
        if (depth < solver.depth) find_coarse_weights(own, solver.coarse[depth]);
    }
    Field& residual = solver.vectors[0].wanted;
    const Field& correction = solver.vectors[0].result;
    Field& direction = solver.direction;
    Field& product = solver.product;
    direction.reset(system.size);
    product.prepare(system.size);
    multiply(system, x, product);
    for_each_unknown(system, [&](int at) HWY_ATTR {
        lanes.set(residual, at, lanes(system.right_side, at) - lanes(product, at));
    });

    double last_error = 0;
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
        run_v_cycle(solver, system, 0);
        const double error = inner_product(system, residual, correction);
        if (!(error > 0)) return iteration;
        const auto carried = lanes(iteration == 0 ? 0 : static_cast<float>(error / last_error));
        last_error = error;
        for_each_unknown(system, [&](int at) HWY_ATTR {
            lanes.set(direction, at, lanes(correction, at) + carried * lanes(direction, at));
        });
        multiply(system, direction, product);
        const double stiffness = inner_product(system, direction, product);
        if (!(stiffness > 0)) return iteration;
        const auto stride = lanes(static_cast<float>(error / stiffness));
        for_each_unknown(system, [&](int at) HWY_ATTR {
            lanes.add(x, at, stride * lanes(direction, at));
            lanes.set(residual, at, lanes(residual, at) - stride * lanes(product, at));
        });
        if (error < enough) return iteration + 1;
    }
    return most_iterations;
}

}  // namespace
}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::liquid {

HWY_EXPORT(iterate);

int PoissonSolver::solve(const PoissonSystem& system, Field& x, double enough, int most_iterations) {
    assert(enough > 0 && system.lattice_rows <= system.rows.size());
    assert(std::ranges::all_of(system.rows, [&](const PoissonSystem::Row& row) {
        return row.first > 0 && row.first % segment_size == 0 && row.first + segment_size <= system.size;
    }));
    depth = coarsen(system, coarse);
    if (vectors.size() <= depth) vectors.resize(depth + 1);
    return HWY_DYNAMIC_DISPATCH(iterate)(*this, system, x, enough, most_iterations);
}

}  // namespace scree::liquid
#endif
