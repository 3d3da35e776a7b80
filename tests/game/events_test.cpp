#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

namespace {

/// Of one kind, over some ticks.
std::vector<Event> events_in(Lab& lab, int ticks, Event::Kind kind) {
    std::vector<Event> found;
    for (; ticks > 0; --ticks)
        std::ranges::copy_if(lab.run(1).world().events, std::back_inserter(found),
                             [&](const Event& event) { return event.kind == kind; });
    return found;
}

}  // namespace

TEST_CASE("A body that lands is one impact, at its speed, and then there are no events") {
    Lab lab({100, 100});
    lab.body("iron", {40, 26}, {10, 10});
    const std::vector<Event> impacts = events_in(lab, 200, Event::Kind::Impact);
    REQUIRE(impacts.size() == 1);
    CHECK(impacts[0].amount == 100);
    CHECK((*lab.world().materials)[impacts[0].material].name == "iron");
    CHECK(std::abs(impacts[0].speed - std::sqrt(2 * gravity * 64)) < 0.2F);
    CHECK(lab.world().events.empty());
}

TEST_CASE("A tick lists its breaks, blasts and splashes") {
    Lab cut({100, 100});
    cut.body("wood", {10, 95}, {60, 5}).box("empty", {30, 90}, {2, 10}).box("empty", {50, 90}, {2, 10});
    CHECK(events_in(cut, 12, Event::Kind::Break).at(0).amount == 3);

    Lab bomb({100, 100});
    bomb.hot_box("tnt", {45, 95}, {4, 5}, 400);
    CHECK(length(to_vec(events_in(bomb, 60, Event::Kind::Blast).at(0).cell - Point{47, 97})) < 5);

    Lab pond({100, 140});
    pond.box("water", {0, 110}, {100, 30}).box("sand", {45, 0}, {10, 10});
    CHECK(std::abs(events_in(pond, 70, Event::Kind::Splash).at(0).cell.y - 110) < 8);
}

TEST_CASE("A tick counts what burns, slides and boils") {
    const auto material_in = [](Lab& lab, Event::Kind kind) {
        return (*lab.world().materials)[events_in(lab, 60, kind).at(0).material].name;
    };
    Lab burning({60, 60});
    CHECK(material_in(burning.hot_box("wood", {0, 50}, {60, 10}, 600), Event::Kind::Burning) == "wood");
    Lab sliding({60, 60});
    CHECK(material_in(sliding.box("sand", {25, 30}, {10, 30}), Event::Kind::Sliding) == "sand");
    Lab boiling({60, 60});
    CHECK(material_in(boiling.hot_box("water", {0, 50}, {60, 10}, 400), Event::Kind::Boiling) == "water");
}

}  // namespace scree::test
