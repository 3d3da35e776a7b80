#include "scree/game/clip.hpp"
#include "scree/game/hash.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

bool is_live(const Lab& lab, Point cell) {
    return lab.world().is_live({Anchor::terrain, cell});
}

/// Two inputs, and an output that ends at `gate_output`. The gate lies across a corner of four chunks.
constexpr Point gate_output{90, 64};
Lab& lay_gate(Lab& lab, const std::string& gate) {
    lab.box("copper", {44, 60}, {18, 1}).box("copper", {44, 67}, {18, 1});
    return lab.box(gate, {62, 59}, {4, 10}).box("outlet", {66, 64}, {1, 1}).box("copper", {67, 64}, {24, 1});
}
Lab& feed(Lab& lab, int input, bool on) {
    return lab.box(on ? "battery" : "empty", {42, 60 + 7 * input}, {2, 1});
}

int live_lamps(const Lab& lab) {
    return static_cast<int>(
        std::ranges::count_if(lab.cells_of("lamp"), [&](Point cell) { return is_live(lab, cell); }));
}

/// A clock of a gate and a delay, a flip-flop, a crossing and a lamp, with wires one cell wide and one apart.
Draw blinker(Point corner) {
    Draw draw;
    const auto add = [&](const char* material, Point at, Point size) {
        draw.patches.push_back({material, Rect::sized(corner + at, size)});
    };
    add("stone", {-1, -3}, {28, 12});
    add("not_gate", {0, 0}, {3, 2});
    add("outlet", {3, 0}, {1, 1});
    add("cable", {4, 0}, {8, 1});
    add("cable", {9, 0}, {1, 5});
    add("delay", {2, 4}, {7, 1});
    add("outlet", {1, 4}, {1, 1});
    add("cable", {0, 2}, {1, 3});
    add("flip_flop", {12, -1}, {2, 3});
    add("outlet", {14, 0}, {1, 1});
    add("cable", {15, 0}, {8, 1});
    add("cable", {18, -2}, {1, 8});
    add("battery", {18, 6}, {1, 1});
    add("crossing", {18, 0}, {1, 1});
    add("lamp", {23, -1}, {3, 3});
    return draw;
}

std::vector<bool> blinks(Lab& lab) {
    std::vector<bool> seen;
    while (seen.size() < 100) seen.push_back(live_lamps(lab.run(1)) > 0);
    return seen;
}

}  // namespace

TEST_CASE("Gates follow their truth tables, and then sleep") {
    const auto [gate, truths] = GENERATE(table<std::string, std::string>(
        {{"and_gate", "0001"}, {"or_gate", "0111"}, {"xor_gate", "0110"}, {"not_gate", "1000"}}));
    Lab lab({128, 128});
    lay_gate(lab, gate);
    for (const int inputs : {0, 1, 3, 2, 0}) {
        CAPTURE(gate, inputs);
        feed(feed(lab, 0, (inputs & 1) != 0), 1, (inputs & 2) != 0);
        CHECK(is_live(lab.run(1), gate_output) == (truths[inputs] == '1'));
        CHECK(lab.settles_within(2));
    }
}

TEST_CASE("A ring is dead once its battery has gone") {
    Lab lab({128, 128});
    lab.box("copper", {40, 40}, {50, 50}).box("empty", {43, 43}, {44, 44}).box("battery", {36, 50}, {4, 4});
    CHECK(is_live(lab.run(1), {89, 89}));
    CHECK_FALSE(is_live(lab.box("empty", {36, 50}, {4, 4}).run(1), {89, 89}));
    CHECK(lab.settles_within(2));
}

TEST_CASE("A latch holds until its reset, and a flip-flop turns over") {
    Lab latch({128, 128});
    lay_gate(latch, "latch").box("reset", {61, 67}, {1, 1});
    feed(feed(latch, 0, true).run(1), 0, false);
    CHECK(is_live(latch.run(50), gate_output));
    CHECK_FALSE(is_live(feed(feed(latch, 1, true).run(1), 1, false).run(5), gate_output));

    Lab flip_flop({128, 128});
    lay_gate(flip_flop, "flip_flop");
    for (int press = 1; press <= 4; ++press)
        CHECK(is_live(feed(feed(flip_flop, 0, true).run(5), 0, false).run(5), gate_output) == (press % 2 == 1));
}

TEST_CASE("A delay takes a tick for each cell, and loses no pulse") {
    Lab lab({128, 128});
    feed(feed(lay_gate(lab, "delay"), 0, true).run(1), 0, false);
    CHECK_FALSE(is_live(lab.run(38), gate_output));
    CHECK(is_live(lab.run(1), gate_output));
    CHECK(is_live(lab.run(39), gate_output));
    CHECK_FALSE(is_live(lab.run(1), gate_output));
}

TEST_CASE("A button feeds a radio, which reaches only those of its own color") {
    Lab lab({600, 64});
    lab.box("button", {0, 0}, {4, 4})
        .box("red_radio", {4, 0}, {2, 2})
        .box("red_radio", {590, 50}, {2, 2})
        .box("blue_radio", {500, 50}, {2, 2})
        .run(5);
    lab.sandbox().perform(Toggle{{1, 1}});
    CHECK(is_live(lab.run(10), {590, 50}));
    CHECK_FALSE(is_live(lab, {500, 50}));
    CHECK(lab.settles_within(20));
    CHECK_FALSE(is_live(lab, {590, 50}));
}

TEST_CASE("A circuit behaves the same turned, mirrored, on seams and on a spinning body") {
    Lab plain({160, 160});
    plain.sandbox().perform(blinker({10, 10}));
    const Clip clip = copy_from(plain.world(), {5, 5, 40, 25});
    const std::vector<bool> expected = blinks(plain);
    REQUIRE(std::ranges::count(expected, true) > 40);
    REQUIRE(std::ranges::count(expected, false) > 40);

    const auto seed = static_cast<std::uint64_t>(GENERATE(range(0, seeds(6))));
    CAPTURE(seed);
    Random random(seed);
    Clip moved = random.one_in(2) ? clip.mirrored() : clip;
    for (int turns = random.pick(4); turns > 0; --turns) moved = moved.turned_clockwise();
    Lab lab({160, 160});
    lab.sandbox().perform(
        Paste{std::make_shared<const Clip>(moved), {35 + random.pick(30), 35 + random.pick(30)}});
    CHECK(blinks(lab) == expected);

    Lab spinning({160, 160});
    Draw on_body = blinker({50, 60});
    on_body.body = BodyOptions{};
    spinning.sandbox().perform(on_body);
    spinning.sandbox().perform(Join{JointKind::Motor, {62, 63}, {62, 63}, {0.07F}});
    CHECK(blinks(spinning) == expected);
}

TEST_CASE("A world that is restored goes on as the first does, however its circuits are mangled") {
    const std::vector<std::string> materials{
        "copper",    "cable", "copper", "battery",   "not_gate", "xor_gate", "outlet", "outlet", "delay",
        "flip_flop", "door",  "door",   "crossing",  "sensor",   "plug",     "fan",    "heater", "thermistor",
        "pump",      "spout", "magnet", "red_radio", "brine",    "sand",     "iron",   "spark",  "empty"};
    const auto seed = static_cast<std::uint64_t>(GENERATE(range(0, seeds(3))));
    CAPTURE(seed);
    Random random(seed);
    Scene scene{.size = {140, 100}};
    for (int count = 0; count < 260; ++count) {
        const Rect box =
            Rect::sized({random.pick(130), random.pick(95)}, {1 + random.pick(14), 1 + random.pick(8)});
        Draw draw{.patches = {{materials[random.pick(static_cast<int>(materials.size()))], box}}};
        if (random.one_in(14)) {
            draw.patches.push_back({"battery", Rect::sized(box.corner() - Point{2, 0}, {2, 3})});
            draw.body = BodyOptions{};
        }
        scene.draws.push_back({count < 200 ? 0 : random.pick(170), draw});
    }
    Lab lab(scene);
    for (int second = 0; second < 3; ++second) {
        Workers workers(1);
        ImageMaker images;
        Sandbox restored(lab.sandbox().snapshot(images), workers);
        lab.run(ticks_between_keyframes);
        while (restored.world().tick < lab.world().tick) restored.tick();
        REQUIRE(hash_of(restored) == lab.hash());
    }
}

TEST_CASE("A sensor feels bodies, grains and liquid, but not gas or a wall") {
    const auto [material, is_felt] = GENERATE(table<std::string, bool>(
        {{"sand", true}, {"water", true}, {"wood", true}, {"carbon_dioxide", false}, {"wall", false}}));
    CAPTURE(material);
    Lab lab({32, 32});
    lab.box("sensor", {0, 30}, {32, 1}).box("cable", {0, 31}, {32, 1}).run(2);
    material == "wood" ? lab.body(material, {8, 10}, {8, 8}) : lab.box(material, {8, 24}, {8, 6});
    CHECK(is_live(lab.run(60), {0, 31}) == is_felt);
}

TEST_CASE("Sensors feel heat and pressure") {
    Lab lab({64, 64});
    lab.box("wall", {10, 10}, {30, 30})
        .box("empty", {12, 12}, {26, 26})
        .box("pressure_sensor", {38, 20}, {2, 4});
    lab.box("heat_sensor", {50, 50}, {3, 3}).run(5);
    CHECK_FALSE((is_live(lab, {39, 21}) || is_live(lab, {50, 50})));
    lab.sandbox().perform(Gust{{20, 20}, 1000});
    CHECK(is_live(lab.box("heater", {53, 50}, {3, 3}).run(60), {39, 21}));
    CHECK(is_live(lab, {50, 50}));
}

TEST_CASE("A door holds, lets through, and closes on what is in it without losing any") {
    const std::string load = GENERATE("sand", "water");
    Lab lab({100, 128});
    lab.box("wall", {48, 0}, {2, 62})
        .box("wall", {70, 0}, {2, 62})
        .box("door", {48, 62}, {24, 4})
        .box(load, {50, 2}, {20, 60});
    const Counts counts = lab.counts();
    const auto passed = [&] { return lab.count_in(load, {0, 66, 100, 128}); };
    lab.run(30);
    CHECK(passed() == 0);
    lab.box("battery", {46, 62}, {2, 2}).run(12);
    CHECK(lab.count("door") == 96);
    lab.box("empty", {46, 62}, {2, 2}).run(100);
    const int through = passed();
    CHECK(through > 20);
    CHECK(through < 1000);
    lab.run(100);
    CHECK(passed() == through);
    CHECK(lab.counts() == counts);
}

TEST_CASE("A door waits for a body, and can be copied and erased while it is open") {
    Lab lab({64, 64});
    lab.box("door", {30, 40}, {4, 24}).box("battery", {30, 38}, {4, 2}).run(2).body("wood", {26, 56}, {12, 8});
    CHECK(copy_from(lab.world(), {30, 40, 34, 44}).open_doors.at(0).atom.material ==
          lab.world().materials->find("door"));
    CHECK(lab.box("empty", {30, 38}, {4, 6}).run(30).name_at({31, 50}) == "empty");
    lab.sandbox().perform(Remove{lab.world().bodies.at(0).id});
    CHECK(lab.run(2).cells_of("door").size() == 80);
}

TEST_CASE("A door in a body drops its load") {
    Lab lab({100, 128});
    lab.sandbox().perform(Draw{.patches = {{"stone", Rect{30, 20, 34, 50}},
                                           {"stone", Rect{56, 20, 60, 50}},
                                           {"door", Rect{34, 46, 56, 50}},
                                           {"red_radio", Rect{30, 46, 34, 50}}},
                               .body = BodyOptions{}});
    lab.sandbox().perform(Join{JointKind::Weld, {31, 22}, {31, 22}});
    lab.body("gold", {40, 36}, {8, 8}).box("red_radio", {0, 0}, {2, 2});
    CHECK(lab.run(60).center("gold").y < 46);
    CHECK(lab.box("battery", {2, 0}, {2, 2}).run(90).center("gold").y > 120);
    CHECK(lab.box("empty", {2, 0}, {2, 2}).run(10).cells_of("door").size() == 88);
}

TEST_CASE("An appliance obeys a plug, and no other conductor") {
    const auto [beside, runs] = GENERATE(table<std::string, bool>({{"copper", true}, {"plug", false}}));
    Lab lab({200, 64});
    lab.box("cloner", {10, 10}, {4, 2})
        .box(beside, {10, 8}, {4, 2})
        .box("heater", {60, 60}, {10, 4})
        .box(beside, {70, 60}, {2, 4});
    lab.box("fan", {120, 44}, {2, 20}).box(beside, {118, 44}, {2, 20}).run(2);
    lab.box("sand", {10, 12}, {1, 1}).box("wax", {60, 58}, {8, 2}).box("gravel", {124, 60}, {6, 4}).run(120);
    CHECK((lab.count("sand") > 5) == runs);
    CHECK((lab.count("wax") == 0) == runs);
    CHECK((lab.center("gravel").x > 132) == runs);

    lab.box("battery", {10, 6}, {2, 2})
        .box("battery", {72, 60}, {2, 2})
        .box("battery", {116, 44}, {2, 2})
        .run(120);
    CHECK(lab.count("sand") > 5);
    CHECK(lab.celsius_at({62, 62}) == 500);
    CHECK(lab.center("gravel").x > 132);
}

TEST_CASE("A pump lifts water through a wall while it is live") {
    Lab lab({100, 100});
    lab.box("wall", {48, 10}, {4, 90})
        .box("water", {0, 70}, {48, 30})
        .box("pump", {48, 92}, {2, 6})
        .box("spout", {50, 92}, {2, 6});
    CHECK(lab.run(60).count_in("water", {52, 0, 100, 100}) == 0);
    lab.box("battery", {49, 90}, {1, 2}).run(600);
    CHECK(lab.count_in("water", {52, 0, 100, 100}) > 1100);
    CHECK(lab.count("water") == 1440);
}

TEST_CASE("A magnet lifts iron and not lead, sleeps with it, and lets go") {
    Lab lab({100, 64});
    lab.box("magnet", {38, 30}, {24, 6})
        .box("battery", {38, 28}, {2, 2})
        .body("iron", {40, 56}, {8, 8})
        .body("lead", {54, 56}, {8, 8});
    CHECK(lab.settles_within(400));
    CHECK(lab.center("iron").y < 42);
    CHECK(lab.center("lead").y > 58);
    CHECK(lab.box("empty", {38, 28}, {2, 2}).run(60).center("iron").y > 50);
}

}  // namespace scree::test
