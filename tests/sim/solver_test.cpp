#include "sim/solver/conjugate_gradients.hpp"

#include "scree/base/random.hpp"
#include "support/catch.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

/// A tank that is open at the top, with a tenth of its off-diagonal entries missing.
void fill_with_maze(SparseSystem& system, Point size, Random random) {
    for (int x = 0; x < size.x; ++x) {
        for (int y = 0; y < size.y; ++y) {
            const int own = system.add_unknown({x, y}, y == 0 ? 1 : 1e-3F);
            if (y > 0 && !random.one_in(10)) system.couple(own, own - 1, random.between(0.5F, 2));
            if (x > 0 && !random.one_in(10)) system.couple(own - size.y, own, random.between(0.5F, 2));
        }
    }
}

/// The largest error in any of the equations, worked out from their definition.
float worst_residual(SparseSystem system, std::span<const float> x, std::vector<float> b) {
    system.join_subdomains();
    for (const auto [first, second, weight] : system.subdomains.front().off_diagonals) {
        b[first] -= weight * (x[first] - x[second]);
        b[second] -= weight * (x[second] - x[first]);
    }
    float worst = 0;
    for (int i = 0; i < system.size(); ++i)
        worst = std::max(worst, std::abs(b[i] - system.diagonal_terms[i] * x[i]));
    return worst;
}

std::vector<float> solved(const SparseSystem& system, std::vector<float> b, int threads, int iterations) {
    Workers workers(threads);
    Multigrid multigrid(workers);
    multigrid.system() = system;
    multigrid.prepare();
    std::vector<float> x(b.size());
    ConjugateGradients().improve(
        x, b, multigrid, [&](std::span<const float> in, std::span<float> out) { multigrid.multiply(in, out); },
        0, iterations);
    return x;
}

}  // namespace

TEST_CASE("A system is solved in few iterations, in subdomains or whole, and alike on any number of threads") {
    const int seed = GENERATE(range(0, seeds(3)));
    const Point size = GENERATE(Point{1, 1}, Point{20, 30}, Point{200, 60}, Point{1500, 4});
    CAPTURE(seed, size.x, size.y);
    Random random(seed);
    SparseSystem system;
    fill_with_maze(system, size, Random(random.bits()));
    CHECK((system.subdomains.size() > 4) == (system.size() > SparseSystem::smallest_shared));
    std::vector<float> b(system.size());
    for (float& each : b) each = random.between(-1, 1);

    const std::vector<float> x = solved(system, b, 1, 25);
    CHECK(worst_residual(system, x, b) < 0.002F);
    CHECK(solved(system, b, 3, 25) == x);
}

}  // namespace scree::test
