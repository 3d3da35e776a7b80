#include "scree/world/validation.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("A plane is allocated when an atom needs it, and freed when none does") {
    Cells cells;
    cells.set({3, 4}, Atom{.material = 9, .shade = 5});
    CHECK(cells.optional_planes() == 0);

    const Atom painted{.material = 9, .extras = {.tint = {0, 200, 0}}};
    cells.set({5, 6}, painted);
    CHECK(cells.optional_planes() == bit(green_plane));
    CHECK(cells.get({5, 6}) == painted);
    cells.set({5, 6}, Atom{});
    cells.release_unused();
    CHECK(cells.optional_planes() == 0);
}

TEST_CASE("Sand pays for no plane, even in a world where another chunk is hot") {
    Lab lab({256, 64});
    lab.box("sand", {10, 0}, {30, 30}).hot_box("iron", {230, 50}, {10, 10}, 500).run(60);
    CHECK(lab.world().grid.chunk({0, 0}).cells.optional_planes() == 0);
    CHECK(lab.world().grid.chunk({3, 0}).cells.has_any(heat_planes));
}

TEST_CASE("Validation finds what is wrong with a world") {
    World world(std::make_shared<const MaterialTable>(materials_with(), std::array<std::size_t, 1>{0}),
                Grid({64, 64}, Edges::Closed));
    CHECK_NOTHROW(validate(world));
    SECTION("an unknown material") {
        world.grid.set({1, 1}, {.material = 254});
    }
    SECTION("a cell that no body owns") {
        world.grid.set_owned({1, 1}, {.material = 1});
    }
    SECTION("a particle far outside") {
        world.particles.push_back({{.material = 1}, {900, 0}});
    }
    SECTION("a joint on nothing") {
        world.joints.push_back({.id = ++world.last_id});
    }
    CHECK_THROWS_AS(validate(world), InvariantError);
}

}  // namespace scree::test
