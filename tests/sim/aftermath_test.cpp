// What blasts and fires leave behind.

#include "scree/world/materials/stains.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

Color color_at(const Lab& lab, Point cell) {
    const Atom atom = lab.world().grid.get(cell);
    return color_of(atom, (*lab.world().materials)[atom.material]);
}

std::int64_t stained_cells(const Lab& lab, const std::string& material) {
    return std::ranges::count_if(lab.cells_of(material), [&](Point cell) {
        return lab.world().grid.get(cell).extras.coat == Coat::Stain;
    });
}

/// Launches a crumb of brick from each cell of an area.
void add_crumbs(Lab& lab, Rect area, Vec2 velocity = {}) {
    World& world = lab.sandbox().watch({});
    const Atom crumb{.material = id_in(world, "brick").value()};
    area.for_each([&](Point cell) { world.particles.push_back({crumb, center_of(cell), velocity}); });
}

}  // namespace

TEST_CASE("Rubble falls when the heap under it goes, in a world that has no bodies and no damage") {
    const int top = GENERATE(40, 64, 65);
    CAPTURE(top);
    Lab lab({60, 100});
    lab.box("sand", {0, top}, {60, 100 - top});
    add_crumbs(lab, Rect::sized({20, top - 3}, {10, 1}));
    REQUIRE(lab.settles_within(100));
    REQUIRE(lab.count_in("brick", {0, top - 1, 60, top}) == 10);
    REQUIRE(lab.box("empty", {0, top}, {60, 100 - top}).settles_within(300));
    CHECK(lab.count_in("brick", {0, 97, 60, 100}) == 10);
}

TEST_CASE("Rubble that is poured onto a peg slides into a heap, and leaves no spire") {
    Lab lab({120, 100}, {.seed = GENERATE(1U, 2U, 3U)});
    lab.box("wall", {63, 40}, {1, 1});
    for (int tick = 0; tick < 60; ++tick, lab.run(1)) add_crumbs(lab, Rect::sized({61, 10}, {5, 2}));
    REQUIRE(lab.settles_within(600));
    CHECK(lab.count_in("brick", {0, 50, 120, 100}) == 600);
    for (int x = 1; x < 120; ++x) CHECK(std::abs(lab.depth("brick", x) - lab.depth("brick", x - 1)) <= 1);
}

TEST_CASE("A small hole in a heap of rubble closes, and the heap stays in the grid") {
    Lab lab({20, 80});
    add_crumbs(lab, Rect::sized({0, 30}, {20, 50}));
    REQUIRE(lab.settles_within(600));
    lab.box("empty", {8, 70}, {3, 3});
    for (int tick = 0; tick < 10; ++tick) REQUIRE(lab.run(1).world().particles.empty());
    CHECK(lab.count_in("brick", {0, 40, 20, 80}) == 20 * 40);
}

TEST_CASE("Crumbs that catch up with a falling body go on falling with it") {
    Lab lab({60, 400});
    lab.body("iron", {10, 40}, {40, 6}, {.velocity = {0, 3}});
    add_crumbs(lab, Rect::sized({20, 30}, {20, 1}), {0, 5});
    lab.run(30);
    REQUIRE(lab.world().particles.size() == 20);
    for (const Particle& crumb : lab.world().particles)
        CHECK(std::abs(crumb.velocity.y - lab.world().bodies[0].motion.velocity.y) < 1);
}

TEST_CASE("Rubble weighs a boat down") {
    const auto height_with = [](int rows) {
        Lab lab({120, 90});
        lab.cup("wood", {30, 20, 90, 40}, 3).box("water", {0, 40}, {120, 50});
        add_crumbs(lab, Rect::sized({35, 32}, {50, rows}));
        REQUIRE(lab.settles_within(3600));
        return lab.body_center().y;
    };
    // Brick is 1.9 times as dense as water. The lake is twice as wide as the boat, and so rises by half of the
    // added draft.
    CHECK(height_with(4) - height_with(0) == Approx(50 * 4 * 1.9 / 60 / 2).margin(0.7));
}

TEST_CASE("Rubble keeps the color of what it was, until it melts") {
    Lab lab({200, 100});
    lab.box("brick", {70, 60}, {60, 40}).box("tnt", {94, 74}, {12, 12}).box("fire", {99, 79}, {2, 2}).run(400);
    const std::vector<Point> rubble = lab.cells_of("gravel");
    REQUIRE(rubble.size() > 300);
    for (const Point cell : rubble) REQUIRE(color_at(lab, cell).red > 1.3 * color_at(lab, cell).green);

    const MaterialTable& materials = *lab.world().materials;
    Random random(1);
    CHECK_FALSE(
        materials.remake(lab.world().grid.get(rubble.front()), materials.id_of("lava"), random).is_coated());
}

TEST_CASE("A blast breaks the panes that it can see, and no thick or sheltered glass") {
    const int seed = GENERATE(range(1, 1 + seeds(4)));
    Lab lab({260, 120}, {.seed = static_cast<std::uint64_t>(seed)});
    lab.box("wall", {0, 100}, {260, 20}).box("tnt", {124, 88}, {12, 12}).box("fire", {129, 93}, {2, 2});
    const Rect pane{60, 70, 62, 100};
    const Rect other{198, 70, 200, 100};
    lab.draw("glass", pane).draw("glass", other);
    SECTION("behind a wall") {
        lab.box("wall", {190, 10}, {1, 90});
    }
    SECTION("in a thick block") {
        lab.box("glass", {198, 70}, {12, 30});
    }
    lab.run(8);
    CHECK(lab.count_in("glass", pane) < 20);
    CHECK(lab.count_in("glass", other) == 60);
}

TEST_CASE("A blast scorches the sides of its crater, and nothing behind a wall") {
    Lab lab({200, 120});
    lab.box("concrete", {0, 60}, {200, 60}).box("wall", {112, 0}, {1, 120});
    lab.box("tnt", {96, 52}, {8, 8}).box("fire", {99, 55}, {2, 2}).run(6);
    CHECK(stained_cells(lab, "concrete") > 60);
    for (const Point cell : lab.cells_of("concrete"))
        if (cell.x > 112) REQUIRE_FALSE(lab.world().grid.get(cell).is_coated());
}

TEST_CASE("Burnt wood leaves embers that last, then charcoal and soot, and the world sleeps", "[long]") {
    Lab lab({120, 100});
    lab.cup("brick", {20, 30, 100, 100}, 6).box("wood", {26, 64}, {68, 30}).box("fire", {26, 61}, {68, 3});
    while (lab.count("wood") > 0 && lab.world().tick < 3000) lab.run(10);
    REQUIRE(lab.count("wood") == 0);
    lab.run(300);
    CHECK(std::ranges::count_if(lab.cells_of("charcoal"), [&](Point cell) {
              return lab.world().grid.get(cell).mode() == Mode::Burning;
          }) > 10);
    CHECK(lab.settles_within(40'000));
    CHECK(lab.count("charcoal") > 10);
    CHECK(stained_cells(lab, "brick") > 100);
}

TEST_CASE("Wood that is put out stays charred") {
    Lab lab({60, 60});
    lab.box("wood", {10, 40}, {40, 20})
        .box("fire", {10, 37}, {40, 3})
        .run(60)
        .box("water", {0, 0}, {60, 36})
        .run(200);
    CHECK(stained_cells(lab, "wood") > 20);
}

TEST_CASE("Soot leaves a little of an atom's color, and spares paint, glass and machines") {
    const Lab lab({16, 16});
    const MaterialTable& materials = *lab.world().materials;
    const auto sooted = [&](const char* name, std::optional<Color> paint = {}) {
        Atom atom{.material = materials.id_of(name)};
        atom.paint(paint);
        for (int times = 0; times < 100; ++times) atom = blackened(atom, materials[atom.material], 0.4F);
        return atom;
    };
    const Color brick = sooted("brick").extras.tint;
    CHECK(brick.red < 70);
    CHECK(brick.red > brick.blue + 15);
    CHECK(sooted("brick", Color{1, 200, 3}).extras.tint == Color{1, 200, 3});
    for (const char* name : {"glass", "lamp", "battery", "heater", "wall"})
        CHECK_FALSE(sooted(name).is_coated());
}

}  // namespace scree::test
