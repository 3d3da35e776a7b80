#include <catch2/catch.hpp>
#include <numbers>

#include "sim/liquid/solver/poisson.hpp"

namespace scree::liquid {
namespace {

/// The five-point Laplacian on a rectangle that is held at zero all round.
class Rectangle {
public:
    Rectangle(int segments, int height) : size_{segments * segment_size, height} {
        // Each line ends with an empty segment, and the first and the last line are empty.
        system.size = unknown_at({0, height + 1});
        for (Field* field : {&system.to_left, &system.to_above, &system.diagonal, &system.grounding,
                             &system.right_side, &solution})
            field->reset(system.size);
        Rect{0, 0, segments, height}.for_each([&](Point place) {
            const Point first{place.x * segment_size, place.y};
            system.rows.push_back(
                {unknown_at(first), unknown_at(first + above), unknown_at(first + below), place});
        });
        system.lattice_rows = system.rows.size();
        bounds().for_each([&](Point at) {
            const int unknown = unknown_at(at);
            system.diagonal[unknown] = 4;
            system.to_left[unknown] = at.x > 0 ? 1 : 0;
            system.to_above[unknown] = at.y > 0 ? 1 : 0;
            for (const Point step : four_neighbors)
                system.grounding[unknown] += bounds().contains(at + step) ? 0.0F : 1.0F;
        });
    }

    Rect bounds() const { return Rect::sized({}, size_); }
    int unknown_at(Point at) const { return (at.y + 1) * (size_.x + segment_size) + at.x; }
    int solve() { return PoissonSolver().solve(system, solution, 1e-9, 100); }

    PoissonSystem system;
    Field solution;

private:
    Point size_;
};

}  // namespace

TEST_CASE("The Poisson solver finds a sine wave, in about as many iterations at any size") {
    const auto [segments, height] = GENERATE(table<int, int>({{1, 5}, {3, 37}, {16, 256}, {20, 9}}));
    Rectangle rectangle(segments, height);
    // A product of sines is an eigenvector of the discrete Laplacian.
    const double across = std::numbers::pi / (rectangle.bounds().width() + 1);
    const double down = 2 * std::numbers::pi / (height + 1);
    const auto wave = [&](Point at) { return std::sin(across * (at.x + 1)) * std::sin(down * (at.y + 1)); };
    const double eigenvalue = 4 - 2 * std::cos(across) - 2 * std::cos(down);
    rectangle.bounds().for_each([&](Point at) {
        rectangle.system.right_side[rectangle.unknown_at(at)] = static_cast<float>(eigenvalue * wave(at));
    });
    CAPTURE(segments, height);
    CHECK(rectangle.solve() <= 12);
    double worst = 0;
    rectangle.bounds().for_each([&](Point at) {
        worst = std::max(worst, std::abs(rectangle.solution[rectangle.unknown_at(at)] - wave(at)));
    });
    CHECK(worst < 1e-3);
}

TEST_CASE("A body that gives way lowers the pressure on it as the Sherman-Morrison formula says") {
    const auto pressure_with = [](float inverse_mass) {
        Rectangle rectangle(2, 20);
        const int unknown = rectangle.unknown_at({11, 7});
        rectangle.system.right_side[unknown] = 1;
        rectangle.system.bodies.push_back({{{unknown, {{2, 0}}}}, {.x = {{inverse_mass, 0}}}});
        rectangle.solve();
        return rectangle.solution[unknown];
    };
    const float on_wall = pressure_with(0);
    CHECK(pressure_with(3) == Approx(on_wall / (1 + 2 * 2 * 3 * on_wall)).epsilon(1e-3));
}

}  // namespace scree::liquid
