// Air that moves, and what it carries.

#include "scree/world/pressures.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

namespace {

Scene in_wind(Point size, float speed) {
    return {.size = size, .weather = {.wind = {speed, 0}}};
}

}  // namespace

TEST_CASE("Wind carries smoke, and never through a thin wall") {
    const int offset = GENERATE(0, 3, 7);
    const float speed = GENERATE(1.5F, -1.5F);
    Lab lab(in_wind({400, 200}, speed));
    lab.box("wall", {180 + offset, 120}, {42, 42})
        .box("empty", {181 + offset, 121}, {40, 40})
        .box("chlorine", {191 + offset, 151}, {20, 10});
    lab.box("smoke", {190, 70}, {20, 20}).run(60);
    CHECK(std::abs((lab.center("smoke").x - 200) / (60 * speed) - 1) < 0.5F);
    CHECK(std::abs(lab.center("chlorine").x - static_cast<float>(201 + offset)) < 4);
}

TEST_CASE("A fan blows gas down a duct and round its corners", "[long]") {
    const int width = GENERATE(5, 12);
    Lab lab({260, 120});
    lab.box("wall", {0, 0}, {140, 120})
        .box("empty", {10, 21}, {110, width})
        .box("empty", {120 - width, 21}, {width, 96})
        .box("empty", {110, 117 - width}, {30, width})
        .box("fan", {10, 21}, {3, width})
        .box("methane", {40, 21}, {30, width});
    CHECK(lab.run(400).count_in("methane", {140, 0, 260, 120}) > 24 * width);
}

TEST_CASE("A chimney draws air in at its foot", "[long]") {
    Lab lab({160, 260});
    lab.box("wall", {60, 60}, {2, 184})
        .box("wall", {82, 60}, {2, 200})
        .box("coal", {62, 252}, {20, 8})
        .hot_box("ember", {62, 250}, {20, 2}, 900)
        .run(400);
    CHECK(lab.world().air.wind_at({72, 120}).y < -0.8F);
    CHECK(lab.world().air.wind_at({58, 247}).x > 0.3F);
}

TEST_CASE("A hot puff rolls up into two whirls") {
    Lab lab({300, 300});
    lab.sandbox().perform(Draw{.patches = {{"smoke", Circle{{150, 250}, 25}}}, .temperature = 200});
    const Point middle = cell_at(lab.run(80).center("smoke"));
    CHECK(middle.y < 190);
    CHECK(lab.world().air.wind_at(middle).y < -0.5F);
    for (const int side : {-1, 1}) CHECK(lab.world().air.wind_at(middle + Point{60 * side, 0}).y > 0);
}

TEST_CASE("Heavy gas lies level, and then the air sleeps and takes no memory", "[long]") {
    Lab lab({160, 120});
    lab.draw("chlorine", Circle{{40, 80}, 22});
    REQUIRE(lab.settles_within(4000));
    CHECK(std::abs(lab.depth("chlorine", 3) - lab.depth("chlorine", 156)) <= 1);
    CHECK(lab.world().air.wind.empty());
}

TEST_CASE("Falling sand does not wake the air, and nor does wind with nothing to carry") {
    Lab lab(in_wind({2000, 300}, GENERATE(0.0F, 2.0F)));
    lab.box("sand", {100, 0}, {60, 60});
    for (int tick = 0; tick < 100; ++tick) REQUIRE(lab.run(1).world().air.wind.empty());
}

TEST_CASE("Wind drifts snow, and leaves sand alone", "[long]") {
    Lab lab(Scene{.size = {500, 140}, .weather = {{1.5F, 0}, -10}});
    lab.draw("snow", Rect{40, 0, 60, 20}, 0.3).box("sand", {100, 0}, {10, 4}).run(300);
    CHECK(lab.center("snow").x > 120);
    CHECK(std::abs(lab.center("sand").x - 105) < 3);
}

TEST_CASE("A blast's wave runs along a corridor and round its corner") {
    Lab lab({400, 200});
    lab.box("wall", {0, 0}, {400, 200}).box("empty", {10, 170}, {300, 14}).box("empty", {296, 0}, {14, 184});
    lab.sandbox().perform(Blast{{30, 177}, 400});
    const auto arrives_at = [&](Point cell) {
        while (length(lab.world().air.wind_at(cell)) < 1 && lab.world().tick < 100) lab.run(1);
        return lab.world().tick;
    };
    const std::int64_t near = arrives_at({120, 177});
    const std::int64_t far = arrives_at({303, 60});
    CHECK(far > near + 8);
    CHECK(far < 60);
}

TEST_CASE("A balloon goes up or down by the weight of its gas, and keeps it", "[long]") {
    const auto [gas, way] =
        GENERATE(table<std::string, float>({{"hydrogen", -1}, {"helium", -1}, {"carbon_dioxide", 1}}));
    Lab lab({200, 500});
    lab.sandbox().perform(Draw{.patches = {{"balloon", Circle{{100, 250}, 28}}}, .body = BodyOptions{}});
    lab.draw(gas, Circle{{100, 250}, 26}).run(120);
    CHECK((lab.body_center().y - 250) * way > 50);
    CHECK(lab.count_in(gas, lab.world().bodies.at(0).footprint) > lab.count(gas) * 95 / 100);
}

TEST_CASE("A fan lifts cloth, and not iron") {
    const auto height = [](const std::string& material) {
        Lab lab({120, 200});
        lab.box("wall", {40, 60}, {40, 140})
            .box("empty", {42, 0}, {36, 196})
            .box("fan", {42, 196}, {36, 2})
            .body(material, {48, 170}, {24, 2});
        float highest = 200;
        for (int tick = 0; tick < 60; ++tick) highest = std::min(highest, lab.run(1).body_center().y);
        return highest;
    };
    CHECK(height("cloth") < 140);
    CHECK(height("iron") > 170);
}

TEST_CASE("Things come to the air's temperature", "[long]") {
    Lab lab(Scene{.size = {32, 32}, .weather = {.celsius = -10}});
    CHECK(lab.box("water", {0, 31}, {32, 1}).makes_within("ice", 6000));
    Lab oven(Scene{.size = {32, 32}, .weather = {.celsius = 150}});
    REQUIRE(oven.box("iron", {10, 10}, {2, 2}).settles_within(20'000));
    CHECK(std::abs(oven.celsius_at({10, 10}) - 150) < 2);
    CHECK(oven.world().grid.get({9, 10}) == Atom{});
}

TEST_CASE("A draft makes a fire flare", "[long]") {
    const auto wood_left = [](float speed) {
        Lab lab(in_wind({300, 100}, speed));
        return lab.box("wood", {40, 94}, {220, 6})
            .hot_box("wood", {40, 94}, {12, 6}, 700)
            .run(700)
            .count("wood");
    };
    CHECK(wood_left(2) < wood_left(0) - 100);
}

}  // namespace scree::test
