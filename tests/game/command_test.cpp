#include <set>

#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

std::string drawn(const Shape& shape) {
    std::string picture = tidy("....... ....... ....... ....... .......");
    for_each_cell(shape, {0, 0, 7, 5}, [&](Point cell) {
        char& mark = picture.at(cell.y * 8 + cell.x);
        mark = mark == '.' ? '#' : '2';
    });
    return picture;
}

}  // namespace

TEST_CASE("Shapes cover each of their cells once") {
    CHECK(drawn(Circle{{3, 2}, 2}) == tidy("..###.. .#####. .#####. .#####. ..###.."));
    CHECK(drawn(Circle{{3, 2}, 0}) == tidy("....... ....... ...#... ....... ......."));
    CHECK(drawn(Line{{0, 0}, {6, 3}}) == tidy("#...... .##.... ...##.. .....## ......."));
    CHECK(drawn(Line{{-5, 1}, {20, 1}, 2}) == tidy("....... ####### ####### ....... ......."));
    CHECK(drawn(Rect{-3, 3, 2, 90}) == tidy("....... ....... ....... ##..... ##....."));
}

TEST_CASE("Shapes far larger than the world are clipped") {
    constexpr int far = farthest_coordinate;
    CHECK(drawn(Circle{{0, 0}, far}) == tidy("####### ####### ####### ####### #######"));
    CHECK(drawn(Line{{-far, -far}, {far, far}}) == tidy("#...... .#..... ..#.... ...#... ....#.."));
    CHECK(drawn(Line{{-far, 2}, {far, 2}, 3}) == tidy("....... ####### ####### ####### ......."));
}

TEST_CASE("Draws with a fill pick their cells independently") {
    Lab lab({100, 100});
    lab.draw("stone", Rect{0, 0, 100, 100}, 0.5).draw("wood", Rect{0, 0, 100, 100}, 0.5);
    CHECK(std::abs(lab.count("wood") - 5000) < 200);
    CHECK(std::abs(lab.count("stone") - 2500) < 200);
}

TEST_CASE("A scripted draw shows on reaching its tick") {
    Lab lab(Scene{.size = {32, 32}, .draws = {{5, Draw{.patches = {{"stone", Rect{0, 0, 2, 2}}}}}}});
    CHECK(lab.run(4).count("stone") == 0);
    CHECK_FALSE(lab.sandbox().at_rest());
    CHECK(lab.run(1).count("stone") == 4);
}

TEST_CASE("Clearing leaves what a new world has") {
    Lab lab({100, 70});
    lab.box("water", {0, 0}, {40, 70}).hot_box("tnt", {40, 60}, {8, 8}, 400).run(12);
    lab.sandbox().perform(Clear{});
    CHECK(lab.run(1).hash() == Lab({100, 70}).hash());
}

TEST_CASE("A new material table keeps every atom, and what melts remember") {
    Lab lab({32, 32});
    lab.box("wall", {0, 0}, {32, 32})
        .hot_box("copper", {8, 8}, {4, 4}, 3000)
        .box("sand", {20, 20}, {4, 4})
        .run(5);
    const Counts before = lab.counts();
    REQUIRE(before.at("molten_metal") == 16);
    lab.sandbox().perform(Redefine{materials_with("[material.ether]\nbehavior = 'gas'\ndensity = 0.01")});
    CHECK(lab.counts() == before);
    CHECK(lab.box("cooler", {8, 12}, {4, 1}).run(600).count("copper") == 16);
}

}  // namespace scree::test
