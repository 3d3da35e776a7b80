#include <numbers>

#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

/// It shines to the right.
Lab& aim(Lab& lab, const std::string& beamer, Point cell) {
    return lab.box("wall", cell - Point{1, 1}, {2, 3}).box(beamer, cell, {1, 1});
}

/// Of the rays in an area, in degrees below the horizontal.
std::vector<double> angles_in(const Lab& lab, Rect area) {
    std::vector<double> angles;
    for (const Particle& ray : lab.world().particles)
        if (area.contains(cell_at(ray.position)))
            angles.push_back(std::atan2(ray.velocity.y, ray.velocity.x) * 180 / std::numbers::pi);
    return angles;
}

}  // namespace

TEST_CASE("A mirror of any thickness turns a beam onto a photocell, and a wall stops it") {
    const int width = GENERATE(1, 4);
    Lab lab({128, 128});
    aim(lab, "spotlight", {5, 30})
        .draw("mirror", Line{{50, 20}, {70, 40}, width})
        .box("photocell", {52, 110}, {12, 2});
    CHECK(lab.run(40).world().grid.get({60, 111}).mode() == Mode::Live);
    CHECK(lab.box("wall", {40, 70}, {40, 1}).run(40).world().grid.get({60, 111}).mode() == Mode::Plain);
}

TEST_CASE("Light bends by Snell's law") {
    Lab lab({200, 128});
    aim(lab, "laser", {5, 30}).draw("glass", Line{{240, -100}, {20, 120}, 60}).run(60);
    const std::vector<double> inside = angles_in(lab, {85, 30, 120, 60});
    REQUIRE_FALSE(inside.empty());
    CHECK(std::abs(inside.front() - (45 - std::asin(std::sqrt(0.5) / 1.5) * 180 / std::numbers::pi)) < 1);
}

TEST_CASE("A prism spreads white light, and leaves a laser's alone") {
    const auto spread = [](const std::string& beamer) {
        Lab lab({200, 128});
        for (int row = 0; row < 40; ++row) lab.box("prism", {60 - row / 2, 20 + row}, {row / 2 * 2 + 1, 1});
        const std::vector<double> angles = angles_in(aim(lab, beamer, {5, 36}).run(80), {90, 0, 200, 128});
        REQUIRE_FALSE(angles.empty());
        return std::ranges::max(angles) - std::ranges::min(angles);
    };
    CHECK(spread("spotlight") > 5);
    CHECK(spread("laser") < 0.1);
}

TEST_CASE("A laser lights wood, and only while its plug is live") {
    Lab lab({100, 40});
    aim(lab, "laser", {5, 30}).box("wood", {80, 25}, {10, 15}).box("plug", {4, 30}, {1, 1});
    CHECK_FALSE(lab.makes_within("fire", 200));
    CHECK(lab.box("battery", {3, 30}, {1, 1}).makes_within("fire", 300));
}

TEST_CASE("A reactor needs its moderator, and boron stops it") {
    const auto heat = [](const std::string& filling, bool has_rods) {
        Lab lab({80, 80});
        lab.box(filling, {5, 5}, {70, 70});
        for (int x = 20; x < 60; x += 8)
            lab.box("uranium", {x, 20}, {2, 40}).box(has_rods ? "boron" : filling, {x + 4, 10}, {2, 60});
        // A core that runs away blows itself apart, so this takes the peak and not the last value.
        double peak = 0;
        for (int tick = 0; tick < 400; ++tick) peak = std::max(peak, lab.run(1).celsius_at({36, 40}));
        return peak;
    };
    CHECK(heat("graphite", false) > 200);
    CHECK(heat("graphite", true) < 60);
    CHECK(heat("empty", false) < 60);
}

TEST_CASE("A large heap of plutonium explodes, and a small one does not") {
    CHECK(Lab({100, 60}).box("plutonium", {48, 56}, {4, 4}).run(600).count("plutonium") > 12);
    CHECK(Lab({100, 60}).box("plutonium", {20, 20}, {60, 40}).run(600).count("plutonium") < 1200);
}

TEST_CASE("Lead stops the gamma rays that wood lets through") {
    const auto survivors = [](const std::string& shield) {
        Lab lab({80, 40});
        lab.box(shield, {20, 0}, {14, 40})
            .box("nuclear_waste", {0, 10}, {20, 30})
            .box("leaf", {34, 20}, {6, 20});
        return lab.run(400).count("leaf");
    };
    CHECK(survivors("lead") > 115);
    CHECK(survivors("wood") < 100);
}

TEST_CASE("Portals carry what is loose, and keep every atom") {
    const std::string material = GENERATE("sand", "water");
    Lab lab({200, 100});
    lab.box("wall", {100, 0}, {1, 100})
        .box("blue_portal", {0, 98}, {100, 2})
        .box("orange_portal", {140, 10}, {20, 1});
    lab.box(material, {30, 40}, {20, 20});
    CHECK(lab.settles_within(3000));
    CHECK(lab.count_in(material, {101, 0, 200, 100}) == 400);
}

TEST_CASE("A laser shines while the air is full of other particles") {
    Lab lab({400, 400});
    aim(lab, "laser", {10, 10})
        .box("wall", {40, 0}, {2, 20})
        .box("wall", {0, 20}, {400, 4})
        .box("sand", {0, 280}, {400, 120})
        .run(10);
    std::size_t most = 0;
    for (int tick = 0; tick < 20; ++tick) {
        for (int x = 40; x < 400; x += 80) lab.sandbox().perform(Push{{{x, 320}, 60}, {0, -6}});
        most = std::max(most, lab.run(1).world().particles.size());
        REQUIRE(lab.count("laser_light") > 0);
    }
    CHECK(most > 20'000);
}

}  // namespace scree::test
