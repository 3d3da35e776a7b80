// What stands and what falls.
#include "scree/game/timeline.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

Scene strict_world(Point size) {
    return {.size = size, .structures = StructureMode::Strict};
}

/// Whether a material is terrain in every cell of an area.
bool stands_in(const Lab& lab, const std::string& material, Rect area) {
    bool stands = true;
    area.for_each(
        [&](Point cell) { stands = stands && lab.world().is_terrain(cell) && lab.name_at(cell) == material; });
    return stands;
}

/// Columns, floors and overhangs of several materials. In a world that is not strict, a blast follows.
Scene random_building(int seed, StructureMode mode) {
    Random random(seed);
    Scene scene{.size = {200, 140}, .seed = static_cast<std::uint64_t>(seed), .structures = mode};
    const auto add = [&](Rect area) {
        const std::array materials{"brick", "concrete", "glass", "stone"};
        scene.draws.push_back({0, Draw{.patches = {{materials[random.pick(4)], area}}}});
    };
    add({0, 130, 200, 140});
    for (int column = 0; column < 3; ++column) {
        const Point top{20 + random.pick(150), 20 + random.pick(70)};
        add({top.x, top.y, top.x + 3 + random.pick(6), 130});
        const int left = top.x - random.pick(70);
        const int right = top.x + 8 + random.pick(70);
        add({left, top.y, right, top.y + 3 + random.pick(5)});
        if (mode == StructureMode::AsDrawn && column == 0)
            scene.draws.push_back({20, Blast{{top.x - 2, 115}, 900}});
    }
    return scene;
}

}  // namespace

TEST_CASE("In a strict world an arch stands where a lintel falls") {
    const auto abutments = [](Lab& lab) -> Lab& {
        return lab.box("wall", {0, 70}, {20, 50}).box("wall", {180, 70}, {20, 50});
    };
    Lab lintel(strict_world({200, 120}));
    CHECK_FALSE(
        stands_in(abutments(lintel).box("brick", {10, 62}, {180, 8}).run(120), "brick", {90, 62, 110, 70}));

    Lab arch(strict_world({200, 120}));
    for (int x = 10; x < 190; ++x)
        arch.box("brick", {x, 24 + (x - 100) * (x - 100) / 150}, {1, 8 + std::abs(x - 100) / 20});
    CHECK(abutments(arch).settles_within(300));
    CHECK(arch.world().bodies.empty());
}

TEST_CASE("In a strict world a truss bears a load that breaks a plank") {
    const bool is_truss = GENERATE(false, true);
    Lab lab(strict_world({200, 140}));
    lab.box("wall", {0, 50}, {28, 90}).box("wall", {172, 50}, {28, 90}).box("wood", {28, 50}, {144, 5});
    for (int x = 28; is_truss && x < 172; x += 36)
        lab.draw("wood", Line{{x + 2, 53}, {x + 18, 76}, 4})
            .draw("wood", Line{{x + 18, 76}, {x + 34, 53}, 4})
            .box("wood", {x, 75}, {36, 4});
    CHECK(stands_in(lab.body("iron", {88, 34}, {24, 16}).run(200), "wood", {90, 50, 110, 55}) == is_truss);
}

TEST_CASE("In a strict world a thin dam bursts, and a thick one holds") {
    const int thickness = GENERATE(4, 24);
    Lab lab(strict_world({200, 120}));
    lab.box("stone", {0, 104}, {200, 16})
        .box("water", {0, 44}, {100, 60})
        .box("brick", {100, 40}, {thickness, 64});
    CHECK((lab.run(200).count_in("water", {130, 0, 200, 120}) > 0) == (thickness == 4));
}

TEST_CASE("A slab falls when its pillar is erased, only in a strict world") {
    const StructureMode mode = GENERATE(StructureMode::AsDrawn, StructureMode::Strict);
    Lab lab(Scene{.size = {100, 100}, .structures = mode});
    CHECK(lab.box("stone", {46, 50}, {8, 50}).box("concrete", {30, 44}, {40, 6}).settles_within(60));
    CHECK(lab.world().bodies.empty());
    CHECK((lab.box("empty", {40, 50}, {20, 50}).run(120).extent("concrete").top > 80) ==
          (mode == StructureMode::Strict));
}

TEST_CASE("What is drawn survives slight damage, however absurd it is, until the world is made strict") {
    const int offset = GENERATE(range(0, 8));
    Lab lab({220, 100});
    const Rect ledge = Rect::sized({41 + offset, 30 + offset}, {140, 6});
    lab.box("stone", {0, 0}, {ledge.left, 100})
        .draw("brick", ledge)
        .box("wood", {ledge.right, ledge.top}, {4, 6});
    lab.box("ember", {ledge.right, ledge.top - 3}, {4, 3}).run(400);
    REQUIRE(lab.count("wood") < 24);
    CHECK(stands_in(lab, "brick", ledge));
    lab.sandbox().perform(SetStructures{StructureMode::Strict});
    CHECK_FALSE(stands_in(lab.run(60), "brick", ledge));
}

TEST_CASE("A bridge that burns through at one end snaps at the other") {
    Lab lab({260, 100});
    lab.box("stone", {0, 40}, {40, 60})
        .box("stone", {220, 40}, {40, 60})
        .box("wood", {40, 40}, {180, 6})
        .box("ember", {42, 37}, {8, 3});
    CHECK(lab.run(300).count_in("wood", {110, 40, 150, 46}) == 0);
}

TEST_CASE("A tower topples toward its lost leg, on rock and on sand") {
    const int side = GENERATE(-1, 1);
    const std::string ground = GENERATE("wall", "sand");
    Lab lab({400, 200});
    lab.box(ground, {0, 180}, {400, 20}).box("brick", {176, 40}, {7, 140}).box("brick", {217, 40}, {7, 140});
    for (int y = 40; y < 160; y += 28) lab.box("concrete", {176, y}, {48, 5});
    REQUIRE(lab.settles_within(100));
    lab.sandbox().perform(Blast{{200 + 20 * side, 166}, 500});
    CHECK((lab.run(300).center("concrete").x - 200) * static_cast<float>(side) > 10);
    CHECK(lab.center("concrete").y > 150);
}

TEST_CASE("A tower with two of its three legs blown away always falls, wherever the crumbs land", "[long]") {
    Lab lab({400, 260}, {.seed = static_cast<std::uint64_t>(GENERATE(range(1, 1 + seeds(6))))});
    lab.box("stone", {0, 250}, {400, 10});
    for (const int x : {190, 225, 260}) lab.box("brick", {x, 30}, {6, 220});
    for (int y = 30; y < 240; y += 30) lab.box("concrete", {190, y}, {76, 4});
    for (const int x : {189, 224}) lab.box("tnt", {x, 220}, {8, 30}).box("fire", {x - 3, 238}, {4, 4});
    CHECK(lab.run(200).center("concrete").y > 200);
}

TEST_CASE("A falling chimney snaps in the air") {
    Lab lab(strict_world({320, 240}));
    lab.box("wall", {0, 230}, {320, 10})
        .body("brick", {60, 20}, {6, 210}, {.velocity = {0.3F, 0}, .spin = 0.003F});
    int ticks = 0;
    for (; ticks < 400 && lab.world().bodies.size() == 1; ++ticks) lab.run(1);
    REQUIRE(lab.world().bodies.size() > 1);
    CHECK(lab.extent("brick").right > 85);
    CHECK(lab.extent("brick").top < 130);
}

TEST_CASE("Heat brings a steel beam down before it melts") {
    const double celsius = GENERATE(300, 1000);
    Lab lab({260, 100});
    lab.box("wall", {0, 0}, {10, 100})
        .box("steel", {10, 30}, {200, 8})
        .hot_box("steel", {10, 30}, {30, 8}, celsius)
        .run(90);
    CHECK(lab.count("steel") == 1600);
    CHECK(stands_in(lab, "steel", {150, 30, 210, 38}) == (celsius == 300));
}

TEST_CASE("A drawn body is not stressed until it is damaged, and the eraser is no damage") {
    Lab lab({300, 100});
    lab.box("wall", {0, 60}, {20, 40})
        .box("wall", {280, 60}, {20, 40})
        .body("brick", {10, 54}, {280, 6})
        .run(30);
    CHECK(lab.box("empty", {148, 54}, {4, 3}).run(120).world().bodies.size() == 1);
    CHECK_FALSE(lab.world().bodies.at(0).stress.is_harmed);
}

TEST_CASE("A world with no damage never checks its stress") {
    Lab lab(random_scene(GENERATE(range(0, seeds(3))), inert_materials));
    for (int tick = 0; tick < 60; ++tick) REQUIRE(lab.run(1).world().structures.chunks.empty());
}

TEST_CASE(
    "A collapse keeps every atom, leaves no crumb in the air, and comes to a rest that waking does not end",
    "[long]") {
    const int seed = GENERATE(range(0, seeds(8)));
    CAPTURE(seed);
    Lab lab(random_building(seed, StructureMode::Strict));
    const Counts counts = lab.counts();
    REQUIRE(lab.settles_within(3000));
    CHECK(lab.counts() == counts);
    lab.world().grid.bounds().for_each([&](Point cell) {
        if (lab.world().is_rubble(cell)) CHECK(lab.world().grid.material(cell + below) != empty_id);
    });
    const std::vector<Point> bricks = lab.cells_of("brick");
    const std::vector<Point> stones = lab.cells_of("stone");
    lab.sandbox().wake_all();
    CHECK(lab.settles_within(200));
    CHECK(lab.cells_of("brick") == bricks);
    CHECK(lab.cells_of("stone") == stones);
}

TEST_CASE("A collapse is the same on any number of threads, and after travelling back into it", "[threads]") {
    const int seed = GENERATE(range(0, seeds(4)));
    CAPTURE(seed);
    const Scene scene = random_building(seed, static_cast<StructureMode>(seed % 2));
    Workers workers(3);
    Timeline timeline(workers, {});
    timeline.open(scene, materials_with());
    const std::uint64_t expected = Lab(scene).run(130).hash();
    while (timeline.world().tick < 130) timeline.tick();
    CHECK(hash_of(timeline.sandbox()) == expected);
    timeline.travel(63);
    while (timeline.world().tick < 130) timeline.tick();
    CHECK(hash_of(timeline.sandbox()) == expected);
}

}  // namespace scree::test
