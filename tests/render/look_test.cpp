// Has the real program draw small worlds through EGL, and looks at the pictures.

#include <fmt/format.h>

#include "scree/files/pictures/picture.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"
#include "support/process.hpp"

namespace scree::test {
namespace {

Picture look_at(const std::string& draws, const std::string& backdrop, int ticks = 0) {
    const Folder folder;
    Process run({SCREE_PROGRAM, "run", folder.write("scene.toml", "size = [256, 128]\ndraw = [" + draws + "]"),
                 "--look", backdrop, "--ticks", std::to_string(ticks), "--png", folder.path("out.png")});
    REQUIRE(run.wait() == 0);
    return decode_picture(folder.read("out.png"), "out.png");
}

int red_at(const Picture& picture, Point cell) {
    return picture[cell].color.red;
}

}  // namespace

TEST_CASE("At night lava lights its cave, through glass but not through stone, and none leaves a sealed box",
          "[long]") {
    const Picture picture = look_at(R"(
        { material = "stone", rect = [0, 40, 160, 88] }, { material = "empty", rect = [10, 70, 140, 48] },
        { material = "stone", rect = [46, 70, 12, 48] }, { material = "glass", rect = [102, 70, 4, 48] },
        { material = "lava", rect = [58, 100, 44, 18] },
        { material = "wall", rect = [200, 98, 30, 30] }, { material = "lava", rect = [201, 99, 28, 28] })",
                                    "night");
    CHECK(red_at(picture, {80, 85}) > 45);
    CHECK(red_at(picture, {116, 85}) > red_at(picture, {34, 85}) + 15);
    CHECK(red_at(picture, {25, 100}) < 25);
    CHECK(std::abs(red_at(picture, {215, 94}) - red_at(picture, {248, 94})) < 8);
}

TEST_CASE("Smoke shows against every backdrop, and deep water is darker than shallow", "[long]") {
    const std::string backdrop = GENERATE("day", "dusk", "night");
    CAPTURE(backdrop);
    const Picture picture = look_at(
        R"({ material = "smoke", rect = [20, 4, 30, 16], fill = 0.4 }, { material = "water", rect = [0, 30, 256, 98] })",
        backdrop);
    CHECK(std::abs(red_at(picture, {35, 12}) - red_at(picture, {135, 12})) +
              std::abs(picture[{35, 12}].color.blue - picture[{135, 12}].color.blue) >
          25);
    CHECK(picture[{128, 120}].color.blue + 20 < picture[{128, 36}].color.blue);
}

TEST_CASE("No light leaks through a wall of one cell, at any offset from the blocks", "[long]") {
    const int x = GENERATE(100, 101, 102, 103);
    CAPTURE(x);
    const auto room = [&](const char* source) {
        return look_at(fmt::format(R"(
            {{ material = "wall", rect = [20, 20, 200, 100] }}, {{ material = "empty", rect = [21, 21, 198, 98] }},
            {{ material = "wall", rect = [{0}, 20, 1, 100] }}, {{ material = "{2}", rect = [{1}, 100, 60, 19] }})",
                                   x, x + 1, source),
                       "night");
    };
    const Picture lit = room("lava");
    const Picture dark = room("stone");
    CHECK(red_at(lit, {x + 3, 80}) > red_at(dark, {x + 3, 80}) + 30);
    int leak = 0;
    Rect{24, 24, x, 116}.for_each(
        [&](Point cell) { leak = std::max(leak, red_at(lit, cell) - red_at(dark, cell)); });
    CHECK(leak < 8);
}

TEST_CASE("A blasted room leaves a ruin beside its walls, and an erased one leaves none", "[long]") {
    const auto after = [](const std::string& removal) {
        return look_at(
            R"({ material = "wall", rect = [40, 40, 180, 88] }, { material = "empty", rect = [44, 44, 172, 80] },
                          { material = "empty", rect = [40, 40, 180, 4], tick = 30 },)" +
                removal,
            "day", 200);
    };
    const Picture erased = after("");
    const Picture blasted = after(
        R"({ material = "tnt", rect = [70, 118, 3, 3] }, { material = "fire", rect = [70, 117, 3, 2], tick = 10 })");
    const auto blue_at = [](const Picture& picture, Point cell) { return picture[cell].color.blue; };
    CHECK(blue_at(erased, {48, 90}) > 130);
    CHECK(blue_at(blasted, {48, 90}) < 100);
    CHECK(blue_at(blasted, {130, 70}) > 130);
}

TEST_CASE("Dust rises from a blast, and stays out of a sealed room beside it", "[long]") {
    const auto town = [](const char* charge) {
        return look_at(fmt::format(R"(
            {{ material = "stone", rect = [0, 110, 256, 18] }}, {{ material = "wall", rect = [20, 50, 90, 60] }},
            {{ material = "empty", rect = [24, 54, 82, 52] }}, {{ material = "{}", rect = [122, 102, 8, 8] }},
            {{ material = "fire", rect = [124, 104, 2, 2], tick = 2 }})",
                                   charge),
                       "day", 150);
    };
    const Picture calm = town("stone");
    const Picture blasted = town("tnt");
    CHECK(red_at(blasted, {135, 100}) > red_at(calm, {135, 100}) + 10);
    CHECK(std::abs(red_at(blasted, {100, 98}) - red_at(calm, {100, 98})) < 4);
}

TEST_CASE("The surface of water is one bright line, and a picture has the joints", "[long]") {
    const Picture picture = look_at(R"(
        { material = "water", rect = [0, 80, 256, 48] },
        { material = "iron", rect = [100, 50, 20, 10], body = true }, { rope = [110, 52, 110, 4] })",
                                    "day");
    for (int x = 0; x < 256; ++x) REQUIRE(red_at(picture, {x, 80}) > red_at(picture, {x, 83}) + 50);
    CHECK(red_at(picture, {110, 30}) > picture[{110, 30}].color.blue);
}

}  // namespace scree::test
