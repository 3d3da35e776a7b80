// The stress model against cases with known answers.
#include "scree/stress/stress.hpp"

#include "stress/block.hpp"
#include "stress/cholesky.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

constexpr double kilopascals_per_cell_of_water = 101.325 / 475;
/// The weight of a column of wood, in kPa for each cell of its height.
constexpr double weight_of_wood = 0.6 * kilopascals_per_cell_of_water;

Raster<float> stresses_in(const Lab& lab) {
    return measure_stresses(lab.world(), lab.world().grid.bounds(), 1, StressDetail::Exact);
}

double peak_stress(const Lab& lab) {
    const Raster<float> stresses = stresses_in(lab);
    return std::ranges::max(stresses.values());
}

}  // namespace

TEST_CASE("The sparse Cholesky solve inverts a chain of springs") {
    // Springs of stiffness 1, 2 and 3 join each of five nodes to the one before, and the first to the ground.
    std::vector<stress::MatrixBlock> matrix;
    const auto springs = [](double sign) {
        return std::array<stress::Vector3, 3>{{{sign, 0, 0}, {0, 2 * sign, 0}, {0, 0, 3 * sign}}};
    };
    for (int node = 0; node < 5; ++node) {
        matrix.push_back({node, node, springs(1)});
        if (node > 0)
            append(matrix, std::array{stress::MatrixBlock{node - 1, node - 1, springs(1)},
                                      stress::MatrixBlock{node, node - 1, springs(-1)}});
    }
    std::vector<stress::Vector3> loads(5);
    loads.back() = {6, 6, 6};
    const std::vector<stress::Vector3> moves = stress::solve_by_cholesky(matrix, loads);
    for (int node = 0; node < 5; ++node)
        for (int axis = 0; axis < 3; ++axis) CHECK(moves[node][axis] == Approx(6.0 * (node + 1) / (axis + 1)));
}

TEST_CASE("A block's mask is transposed, and split into pieces by the sides of its cells") {
    for (int index = 0; index < 64; ++index)
        CHECK(stress::transposed(bit(index)) == bit(index % 8 * 8 + index / 8));
    CHECK(stress::piece_around(bit(7), bit(7) | bit(8) | bit(15) | bit(22)) == (bit(7) | bit(15)));
}

TEST_CASE("A cantilever has the stress of beam theory at any offset from the blocks") {
    const int thickness = GENERATE(1, 3, 8, 13);
    const int offset = GENERATE(range(0, 8));
    Lab lab({140, 100});
    lab.box("wall", {0, 0}, {9 + offset, 100}).box("wood", {9 + offset, 30 + 3 * offset}, {100, thickness});
    CHECK(peak_stress(lab) == Approx(3 * weight_of_wood * 100 * 100 / thickness).epsilon(0.1));
}

TEST_CASE("A beam that is fixed at both ends has half the stress at its middle that it has at its ends") {
    Lab lab({200, 60});
    lab.box("wall", {0, 0}, {200, 60}).box("empty", {21, 0}, {160, 60}).box("wood", {21, 27}, {160, 6});
    const double at_ends = weight_of_wood * 160 * 160 / (2 * 6);
    const Raster<float> stresses = stresses_in(lab);
    CHECK(stresses[{21, 27}] == Approx(at_ends).epsilon(0.1));
    CHECK(stresses[{101, 32}] == Approx(at_ends / 2).epsilon(0.1));
    CHECK(stresses[{101, 27}] < at_ends / 20);
}

TEST_CASE("A notch inside a block has the stress of the section that is left") {
    const int offset = GENERATE(range(0, 8));
    Lab lab({140, 100});
    lab.box("wall", {0, 0}, {10, 100})
        .box("wood", {10, 40 + 3 * offset}, {100, 8})
        .box("empty", {30 + offset, 40 + 3 * offset}, {2, 5});
    const double overhang = 79 - offset;
    CHECK(peak_stress(lab) == Approx(3 * weight_of_wood * 8 * overhang * overhang / (3 * 3)).epsilon(0.1));
}

TEST_CASE("A hanging rod, a dam and a loaded shelf have the stresses of statics") {
    Lab rod({40, 140});
    CHECK(peak_stress(rod.box("wood", {17, 0}, {5, 120})) == Approx(120 * weight_of_wood).epsilon(0.05));

    Lab dam({120, 100});
    dam.box("wall", {0, 83}, {120, 17}).box("wood", {60, 20}, {6, 63}).box("water", {0, 23}, {60, 60}).run(2);
    CHECK(peak_stress(dam) == Approx(kilopascals_per_cell_of_water * 60 * 60 * 60 / (6 * 6)).epsilon(0.1));

    Lab shelf({120, 100});
    const double bare = peak_stress(shelf.box("wall", {0, 0}, {10, 100}).box("wood", {10, 60}, {80, 5}));
    const double per_moment = 6 * kilopascals_per_cell_of_water / (5 * 5);
    SECTION("under grains") {
        CHECK(peak_stress(shelf.box("sand", {50, 57}, {20, 3})) - bare ==
              Approx(2.65 * 60 * 50 * per_moment).epsilon(0.1));
    }
    SECTION("under a body, awake or asleep") {
        shelf.body("iron", {55, 50}, {10, 10});
        for (const int ticks : {20, 400})
            CHECK(peak_stress(shelf.run(ticks)) - bare == Approx(787 * 50 * per_moment).epsilon(0.1));
    }
}

TEST_CASE("A contact by one corner bears a moment as one cell would") {
    const int offset = GENERATE(range(0, 8));
    Lab lab({60, 60});
    lab.box("wall", {0, 0}, {10 + offset, 24 - offset}).box("wood", {10 + offset, 24 - offset}, {20, 4});
    CHECK(peak_stress(lab) == Approx(6 * weight_of_wood * 80 * 10).epsilon(0.05));
}

TEST_CASE("A body on two supports has the stress of a simple beam, and a falling one has none") {
    Lab lab({200, 200});
    lab.body("wood", {20, 20}, {160, 6});
    CHECK(peak_stress(lab.run(3)) < 1);

    Lab propped({200, 100});
    propped.box("wall", {17, 60}, {6, 40}).box("wall", {177, 60}, {6, 40}).body("wood", {20, 54}, {160, 6});
    CHECK(peak_stress(propped.run(30)) == Approx(0.75 * weight_of_wood * 157 * 157 / 6).epsilon(0.1));
}

TEST_CASE("Terrain in mid-air and thick ground show no stress") {
    Lab lab({200, 120});
    CHECK(peak_stress(lab.box("stone", {0, 64}, {200, 56}).box("brick", {20, 20}, {150, 3})) == 0);
}

}  // namespace scree::test
