#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("Conducted heat starts a reaction in matter that was asleep") {
    Lab lab(
        {40, 40},
        {.materials =
             "[material.dough]\nbase = false\nconductivity = 5\n[material.bread]\nbase = false\n[[reaction]]\n"
             "between = ['dough', 'empty']\ninto = ['bread', 'empty']\nhotter_than = 100"});
    REQUIRE(lab.box("dough", {10, 24}, {20, 6}).settles_within(60));
    CHECK(lab.hot_box("heater", {0, 30}, {40, 4}, 400).run(3000).count_in("bread", {10, 24, 30, 25}) == 20);
}

TEST_CASE("A product that keeps its color gets a true one") {
    Lab lab({16, 16}, {.materials = "[material.paint]\nkeeps_color = true\ncolor = ['#102030', '#102030']\n"
                                    "[material.primer]\nlifetime = 2\ndecays_into = 'paint'"});
    CHECK(lab.box("primer", {4, 4}, {4, 4}).run(40).world().grid.get({5, 5}).extras.tint == Color{16, 32, 48});
}

TEST_CASE("Blasts, fans, tools and bodies all keep to the cap on particles", "[long]") {
    Lab lab({900, 600});
    lab.box("sand", {0, 100}, {900, 500})
        .box("fan", {0, 90}, {4, 10})
        .body("iron", {400, 0}, {60, 60}, {{0, 12}});
    const auto sand = lab.count("sand");
    std::size_t most = 0;
    for (int tick = 0; tick < 8; ++tick) {
        for (int x = 50; x < 900; x += 100) {
            lab.sandbox().perform(Push{{{x, 150 + 50 * tick}, 64}, {0, -9}});
            lab.sandbox().perform(Blast{{x, 120 + 60 * tick}, 9000});
        }
        most = std::max(most, lab.run(1).world().particles.size());
    }
    CHECK(most <= most_particles);
    CHECK(most > most_particles * 9 / 10);
    CHECK(lab.count("sand") + lab.count("glass") + lab.count("molten_glass") == sand);
}

TEST_CASE("A cloner copies its sample's heat, and what a melt was") {
    Lab tap({60, 200});
    tap.box("cloner", {28, 20}, {4, 1}).hot_box("sand", {28, 19}, {4, 1}, 900).run(40);
    CHECK(tap.celsius_at(tap.cells_of("sand").back()) > 400);

    Lab pot({60, 120});
    pot.box("wall", {26, 40}, {8, 1}).box("cloner", {28, 40}, {4, 1}).hot_box("gold", {28, 38}, {4, 2}, 1900);
    pot.box("cooler", {0, 116}, {60, 4}).run(400).box("empty", {28, 40}, {4, 1}).run(2000);
    CHECK(pot.count("gold") > 20);
    CHECK(pot.count("iron") == 0);
}

TEST_CASE("Seeds on falling mud wait until they have landed") {
    Lab lab({120, 600});
    lab.draw("mud", Rect{30, 10, 90, 16}, 0.5).draw("seed", Rect{30, 10, 90, 16}, 0.3).run(900);
    CHECK(lab.count("plant") > 0);
    CHECK(lab.extent("plant").top > 500);
}

}  // namespace scree::test
