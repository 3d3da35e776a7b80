#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("A reaction turns both sides into its products, by name or by tag") {
    const std::string partner = GENERATE("sand", "diggable");
    Lab lab({32, 32},
            {.materials = "[material.slime]\nbehavior = 'liquid'\n[[reaction]]\nbetween = ['slime', '" +
                          partner + "']\ninto = ['stone', 'empty']"});
    lab.box("sand", {0, 28}, {32, 4}).box("slime", {10, 10}, {10, 1}).run(200);
    CHECK(lab.counts() == Counts{{"sand", 118}, {"stone", 10}});
}

TEST_CASE("A reaction that waits on a chance keeps its place awake") {
    Lab lab({16, 16},
            {.materials = "[[reaction]]\nbetween = ['gold', 'lead']\ninto = ['gold', 'gold']\nchance = 0.002"});
    lab.box("gold", {4, 4}, {1, 1}).box("lead", {5, 4}, {1, 1});
    CHECK_FALSE(lab.settles_within(3));
    CHECK(lab.settles_within(10'000));
    CHECK(lab.count("gold") == 2);
}

TEST_CASE("The everyday materials do not react at room temperature") {
    Lab lab({64, 64});
    for (const char* material : {"sand", "water", "oil", "stone", "wood", "iron"})
        lab.draw(material, Rect{0, 0, 64, 64}, 0.2);
    const Counts start = lab.counts();
    CHECK(lab.run(600).counts() == start);
}

TEST_CASE("Acid is used up as it eats, and spares glass, gold and wall") {
    const auto after_acid = [](const std::string& floor) {
        return Lab({32, 64}).box(floor, {0, 24}, {32, 40}).box("acid", {0, 16}, {32, 8}).run(1500).counts();
    };
    Counts stone = after_acid("stone");
    CHECK(stone["stone"] < 1280 - 256);
    CHECK(stone["acid"] < 20);
    for (const std::string proof : {"glass", "gold", "wall"})
        CHECK(after_acid(proof) == Counts{{"acid", 256}, {proof, 1280}});
}

}  // namespace scree::test
