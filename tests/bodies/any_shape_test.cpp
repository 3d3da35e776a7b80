// Seeded property tests over random bitmaps.

#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

/// Blobs, hairlines, noise or a checkerboard, which may lie in terrain or across the world's edge.
Draw random_body(Random& random, Point size, const std::string& material) {
    Draw draw{.body = BodyOptions{{random.between(-8, 8), random.between(-8, 8)},
                                  random.between(-0.3F, 0.3F),
                                  random.one_in(12)}};
    const Point corner{random.pick(size.x) - 10, random.pick(size.y) - 10};
    if (random.one_in(6)) {
        Rect::sized(corner, {12, 12}).for_each([&](Point cell) {
            if ((cell.x + cell.y) % 2 == 0 || cell.y == corner.y)
                draw.patches.push_back({material, Rect::sized(cell, {1, 1})});
        });
    }
    for (int left = random.pick(3); left >= 0; --left)
        draw.patches.push_back({material, random_shape(random, size)});
    if (random.one_in(3)) draw.fill = random.between(0.4F, 0.95F);
    return draw;
}

Scene scene_with_bodies(int seed, const std::vector<std::string>& loose,
                        const std::vector<std::string>& solids) {
    Scene scene = random_scene(seed, loose);
    Random random(seed + 1000);
    const auto anywhere = [&] { return Point{random.pick(scene.size.x), random.pick(scene.size.y)}; };
    for (int left = 6; left > 0; --left)
        scene.draws.push_back(
            {0, random_body(random, scene.size, solids[random.pick(static_cast<int>(solids.size()))])});
    for (int left = 6; left > 0; --left)
        scene.draws.push_back({random.pick(60), Join{static_cast<JointKind>(random.pick(joint_names.size())),
                                                     anywhere(),
                                                     anywhere(),
                                                     {.speed = 0.1F, .limits = {{-9, 9}}}}});
    scene.draws.push_back({20, Grab{anywhere()}});
    scene.draws.push_back({25, Pull{anywhere() * 3}});
    scene.draws.push_back({30, Steering{random.neighbor()}});
    scene.draws.push_back({70, LetGo{}});
    return scene;
}

}  // namespace

TEST_CASE("Bodies of any shape keep the count of every material exact at every tick") {
    const int seed = GENERATE(range(0, seeds(16)));
    Lab lab(scene_with_bodies(seed, inert_materials, {"wood", "iron", "glass", "lead", "feather"}),
            {.materials = "[material]\nfeather = { density = 1 }\nglass = { shatters_into = false }\n"
                          "wood = { shatters_into = false }"});
    const Counts start = lab.counts();
    for (int tick = 1; tick <= 150; ++tick) {
        CAPTURE(seed, tick);
        REQUIRE(lab.run(1).counts() == start);
    }
}

TEST_CASE("Bodies of anything, amid anything, give one result on any number of threads", "[threads]") {
    const int seed = GENERATE(range(0, seeds(12)));
    Scene scene = scene_with_bodies(seed, every_material(), every_material());
    if (seed % 3 == 0) scene.edges = Edges::Open;
    Random random(seed);
    for (const char* material : {"fire", "acid", "empty", "tnt", "lava"})
        scene.draws.push_back(
            {random.pick(80), Draw{.patches = {{material, random_shape(random, scene.size)}}}});
    scene.draws.push_back({50, random_body(random, scene.size, "wood")});
    Lab serial(scene);
    Lab threaded(scene, {.threads = 3});
    for (int tick = 1; tick <= 120; ++tick) {
        CAPTURE(seed, tick);
        REQUIRE(serial.run(1).hash() == threaded.run(1).hash());
    }
}

TEST_CASE("Bodies never push anything through a thin floor") {
    const int seed = GENERATE(range(0, seeds(12)));
    Random random(seed);
    Lab lab({140, 200}, {.seed = static_cast<std::uint64_t>(seed)});
    lab.box("wall", {0, 150}, {140, 1})
        .box(seed % 2 == 0 ? "water" : "sand", {0, 144}, {140, 6})
        .draw("sand", Rect{0, 0, 140, 140}, 0.05);
    for (int left = 0; left < 5; ++left)
        lab.body("iron", {28 * left, random.pick(80)}, {3 + random.pick(22), 3 + random.pick(22)},
                 {{random.between(-3, 3), random.between(0, 12)}, random.between(-0.2F, 0.2F)});
    CAPTURE(seed);
    CHECK(lab.run(200).count_in("empty", {0, 151, 140, 200}) == 140 * 49);
}

}  // namespace scree::test
