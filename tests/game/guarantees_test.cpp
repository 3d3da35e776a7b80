// Seeded property tests of the guarantees in docs/architecture.md.

#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

/// Walls that are higher than `first_row` do not count.
int atoms_under_wall(Lab& lab, int first_row) {
    int count = 0;
    for (const Point cell : lab.cells_of("wall")) {
        if (cell.y < first_row) continue;
        const Rect under{cell.x, cell.y + 1, cell.x + 1, lab.world().grid.size().y};
        count += under.height() - lab.count_in("empty", under) - lab.count_in("wall", under);
    }
    return count;
}

}  // namespace

TEST_CASE("Any number of threads gives one result", "[threads]") {
    const int seed = GENERATE(range(0, seeds(6)));
    Scene scene = random_scene(seed, every_material());
    // Large enough for the phases to be shared out.
    scene.size = {400, 260};
    Random random(seed);
    for (const std::string& material : every_material())
        if (random.one_in(2))
            scene.draws.push_back(
                {random.pick(25),
                 Draw{.patches = {{material, random_shape(random, scene.size)}}, .fill = 0.6}});
    scene.schedule = static_cast<Schedule>(seed % 2);
    Lab serial(scene);
    Lab threaded(scene, {.threads = 2 + seed % 4});
    for (int tick = 1; tick <= 50; ++tick) {
        CAPTURE(seed, tick);
        REQUIRE(serial.run(1).hash() == threaded.run(1).hash());
    }
}

TEST_CASE("Threads give that result in a world large enough to share out every phase", "[threads]") {
    const int seed = GENERATE(range(0, seeds(1)));
    Scene scene{.size = {1024, 640}, .seed = static_cast<std::uint64_t>(seed)};
    const auto add = [&](const char* material, Rect area, double fill) {
        scene.draws.push_back({0, Draw{.patches = {{material, area}}, .fill = fill}});
    };
    add("sand", {0, 0, 1024, 300}, 0.01);
    add("water", {0, 300, 1024, 640}, 0.9);
    add("oil", {100, 280, 500, 400}, 1);
    add("fire", {100, 270, 500, 280}, 0.3);
    add("water", {600, 300, 1024, 640}, 1);
    for (int crate = 0; crate < 40; ++crate)
        scene.draws.push_back({0, Draw{.patches = {{"wood", Rect::sized({610 + 10 * crate, 296}, {8, 8})}},
                                       .body = BodyOptions{}}});
    Lab serial(scene);
    Lab threaded(scene, {.threads = 3});
    for (int tick = 1; tick <= 5; ++tick) {
        CAPTURE(seed, tick);
        REQUIRE(serial.run(1).hash() == threaded.run(1).hash());
        // Waking is the last phase to be shared, at 128 chunks.
        REQUIRE(threaded.world().awake_chunks() >= 128);
    }
}

TEST_CASE("Threads give that result in a sponge of circuit parts, with liquid in its pores", "[threads]") {
    Scene scene{.size = {400, 300}};
    for (const char* material : {"brine", "outlet", "delay", "battery"})
        scene.draws.push_back({0, Draw{.patches = {{material, Rect::sized({}, scene.size)}}, .fill = 0.25}});
    Lab serial(scene);
    Lab threaded(scene, {.threads = 3});
    for (int tick = 1; tick <= 2; ++tick) REQUIRE(serial.run(1).hash() == threaded.run(1).hash());
}

TEST_CASE("Every vector target gives the result of the plain one") {
    const int seed = GENERATE(range(0, seeds(8)));
    const Scene scene = random_scene(seed, seed % 2 == 0 ? every_material() : inert_materials);
    const std::vector<VectorTarget> targets = vector_targets();
    const auto hash_on = [&](const VectorTarget& target) {
        force_vector_target(target);
        const std::uint64_t hash = Lab(scene).run(150).hash();
        force_vector_target({});
        return hash;
    };
    const std::uint64_t plain = hash_on(targets.back());
    for (const VectorTarget& target : targets) {
        CAPTURE(seed, target.name);
        CHECK(hash_on(target) == plain);
    }
}

TEST_CASE("Another seed gives another result") {
    const auto hash_with = [](std::uint64_t seed) {
        return Lab({64, 64}, {.seed = seed}).box("sand", {20, 0}, {9, 30}).run(90).hash();
    };
    CHECK(hash_with(1) == hash_with(1));
    CHECK(hash_with(1) != hash_with(2));
}

TEST_CASE("Inert matter is conserved at every tick, comes to rest, and stays so when woken") {
    const int seed = GENERATE(range(0, seeds(40)));
    CAPTURE(seed);
    Scene scene = random_scene(seed, inert_materials);
    if (seed % 3 == 0) scene.schedule = Schedule::Margolus;
    Lab lab(scene);
    const Counts start = lab.counts();
    for (int tick = 0; tick < 200; ++tick) REQUIRE(lab.run(1).counts() == start);
    REQUIRE(lab.settles_within(20'000));
    CHECK(lab.counts() == start);

    const std::uint64_t at_rest = lab.hash();
    lab.sandbox().wake_all();
    CHECK(lab.run(8).hash() == at_rest);
    CHECK(lab.world().awake_chunks() == 0);
}

TEST_CASE("Shallow pools of several liquids, with grains afloat between them, come to rest", "[long]") {
    const int seed = GENERATE(range(0, seeds(24)));
    CAPTURE(seed);
    Random random(seed + 500);
    const int width = 80 + random.pick(90);
    Lab lab({width, 60}, {.seed = static_cast<std::uint64_t>(seed)});
    for (const std::string material : {"mercury", "sand", "water", "oil", "alcohol"})
        lab.draw(material, Rect{0, 20, width, 60}, random.between(0.02F, 0.1F));
    CHECK(lab.settles_within(10'000));
}

TEST_CASE("A drop that parts two sealed spaces comes to rest") {
    // Around the size of the largest bubble, the shaft stops counting as a space when the drop moves into it.
    const int shaft = GENERATE(range(10, 16));
    Lab lab({40, 60});
    lab.box("wall", {0, 0}, {40, 60})
        .box("empty", {2, 20}, {13, 22})
        .box("empty", {16, 41 - shaft}, {1, shaft});
    lab.box("water", {2, 42}, {13, 3}).box("water", {8, 41}, {7, 1}).box("water", {15, 40}, {1, 1});
    CHECK(lab.settles_within(600));
}

TEST_CASE("Nothing gets through a wall one cell thick, at any angle") {
    const int seed = GENERATE(range(0, seeds(40)));
    Random random(seed);
    const Point size{140, 300};
    const Line wall{{0, 170 + random.pick(129)}, {size.x - 1, 170 + random.pick(129)}};
    Lab lab(size, {.seed = static_cast<std::uint64_t>(seed)});
    const std::vector<std::string> materials = seed % 2 == 0 ? every_material() : inert_materials;
    for (int shape = 0; shape < 10; ++shape)
        lab.draw(materials[random.pick(static_cast<int>(materials.size()))],
                 random_shape(random, {size.x, 110}));
    if (seed % 4 == 0) lab.box("tnt", {60, 150}, {20, 10}).box("fire", {60, 160}, {20, 2});
    lab.draw("wall", wall).run(300);
    CAPTURE(seed);
    CHECK(atoms_under_wall(lab, 170) == 0);
}

TEST_CASE("The crumbs of bodies that dissolve on a thin wall stay above it", "[long]") {
    const int seed = GENERATE(range(0, seeds(100)));
    Random random(seed);
    Lab lab({200, 140}, {.seed = static_cast<std::uint64_t>(seed)});
    const int left = 40 + random.pick(90);
    lab.draw("wall", Line{{0, left}, {199, 40 + random.pick(90)}});
    for (int x = 2; x < 190; x += 9) lab.body("wood", {x, 20}, {3 + random.pick(4), 3 + random.pick(4)});
    lab.run(60).box("acid", {0, 0}, {200, 18}).run(300);
    CAPTURE(seed);
    CHECK(atoms_under_wall(lab, 40) == 0);
}

TEST_CASE("Neither side is favored, wherever the chunks meet", "[long]") {
    const std::string material = GENERATE("sand", "water", "honey", "carbon_dioxide");
    const int middle = GENERATE(128, 150);
    constexpr int runs = 24;
    float drift = 0;
    float variance = 0;
    for (std::uint64_t seed = 0; seed < runs; ++seed) {
        Lab lab({2 * middle, 100}, {.seed = seed});
        lab.box(material, {middle - 8, 20}, {16, 80}).run(100);
        const float offset = lab.center(material).x - static_cast<float>(middle);
        drift += offset / runs;
        variance += offset * offset / runs;
    }
    CAPTURE(material, middle);
    // Off the middle of a chunk, a rush of water or air meets seams and blocks unevenly, by under a cell in a
    // hundred. Elsewhere, rounding may favor a side by far less than a picture can show.
    const bool rushes = middle % chunk_size != 0 && (material == "water" || material == "carbon_dioxide");
    CHECK(std::abs(drift) <= 3 * std::sqrt(variance / runs) + (rushes ? 1 : 0.1F));
    CHECK(std::sqrt(variance) < 6);
}

TEST_CASE("A falling block crosses seams in one piece") {
    const std::string material = GENERATE("sand", "water", "rock");
    Lab lab({200, 700});
    lab.box(material, {40, 10}, {60, 100});
    for (int tick = 0; tick < 70; tick += 5) REQUIRE(lab.run(5).extent(material).size() == Point{60, 100});
    CHECK(lab.extent(material).top > 300);
}

TEST_CASE("A huge world allocates only the chunks around its matter") {
    Lab lab({16384, 8192});
    lab.box("wall", {8000, 4100}, {200, 1}).box("sand", {8090, 4000}, {20, 20});
    CHECK(lab.settles_within(600));
    CHECK(lab.world().grid.chunks().size() < 100);
}

TEST_CASE("Open edges let every kind of matter out") {
    const Point size = GENERATE(Point{64, 64}, Point{90, 70});
    Lab lab(size, {.edges = Edges::Open});
    lab.box("sand", {0, 10}, {20, 20}).box("water", {size.x - 20, 10}, {20, 20});
    lab.box("methane", {25, 10}, {10, 10}).box("carbon_dioxide", {25, 30}, {10, 10});
    CHECK(lab.settles_within(600));
    CHECK(lab.counts().empty());
}

}  // namespace scree::test
