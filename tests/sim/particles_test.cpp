#include "scree/sim/simulation.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

/// A world in which only particles move.
struct Range {
    World world{MaterialTable::of(materials_with()), Grid({200, 100}, Edges::Closed)};
    Workers workers{1};
    Simulation simulation{world, workers};

    Atom atom(const std::string& material) const { return {.material = world.materials->id_of(material)}; }
    void fill(const std::string& material, Rect area) {
        area.for_each([&](Point cell) { world.grid.set(cell, atom(material)); });
    }
    void fly(int ticks) {
        for (int done = 0; done < ticks; ++done) simulation.fly_particles();
    }
    int count_in(const std::string& material, Rect area) const {
        int found = 0;
        area.for_each(
            [&](Point cell) { found += world.grid.material(cell) == atom(material).material ? 1 : 0; });
        return found;
    }
};

}  // namespace

TEST_CASE("A grain arcs, bounces a little, and settles") {
    Range range;
    range.world.particles.push_back({range.atom("sand"), {10, 20}, {1, 0}});
    range.fly(20);
    CHECK(range.world.particles.at(0).position.x == 30);
    CHECK(range.world.particles.at(0).position.y == 46.25F);
    range.fly(17);
    CHECK(range.world.particles.at(0).velocity.y < 0);
    range.fly(60);
    CHECK(range.world.particles.empty());
    CHECK(range.count_in("sand", {45, 99, 70, 100}) == 1);
}

TEST_CASE("No particle crosses a diagonal wall, whatever its speed") {
    Range range;
    for (int y = 0; y < 100; ++y) range.fill("wall", Rect::sized({60 + y, y}, {1, 1}));
    Random random(1);
    for (int shot = 0; shot < 500; ++shot) {
        // Half of them aim straight through the wall's corners.
        const Vec2 velocity =
            shot % 2 == 0 ? Vec2{8, -8} : Vec2{random.between(0, 40), random.between(-40, 10)};
        range.world.particles.push_back(
            {range.atom("sand"), center_of({random.pick(60), random.pick(100)}), velocity});
    }
    range.fly(300);
    int on_near_side = 0;
    for (int y = 0; y < 100; ++y) on_near_side += range.count_in("sand", {0, y, 60 + y, y + 1});
    CHECK(on_near_side == 500);
}

TEST_CASE("A particle with no room waits until there is some") {
    Range range;
    range.fill("wall", {10, 10, 40, 40});
    range.fill("water", {11, 11, 39, 39});
    range.world.particles.push_back({range.atom("sand"), {20, 20}, {}});
    range.fly(100);
    CHECK(range.world.particles.size() == 1);
    range.fill("empty", {35, 35, 36, 36});
    range.fly(300);
    CHECK(range.count_in("sand", {35, 35, 36, 36}) == 1);
}

TEST_CASE("A particle that lands in a gas pushes it aside") {
    Range range;
    range.fill("carbon_dioxide", {0, 80, 200, 100});
    range.world.particles.push_back({range.atom("water"), {50.5F, 10}, {}});
    range.fly(100);
    CHECK(range.count_in("water", {50, 99, 51, 100}) == 1);
    CHECK(range.count_in("carbon_dioxide", {0, 0, 200, 100}) == 4000);
}

}  // namespace scree::test
