// Each scene that comes with the program does what its description says.

#include "scree/files/scenes/scene_file.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

Scene scene(const std::string& name) {
    return builtin_scene(name, *materials_with());
}

/// As cells, and as spray.
int water_in(const Lab& lab, Rect area) {
    const MaterialId water = id_in(lab.world(), "water").value();
    return lab.count_in("water", area) +
           static_cast<int>(std::ranges::count_if(lab.world().particles, [&](const Particle& each) {
               return each.atom.material == water && area.contains(cell_at(each.position));
           }));
}

}  // namespace

TEST_CASE("No built-in scene asks for a joint or a body that cannot be made") {
    for (const Shelf shelf : {Shelf::Gallery, Shelf::Challenges})
        for (const std::string& name : builtin_scene_names(shelf)) {
            CAPTURE(name);
            CHECK(Lab(builtin_scene(name, *materials_with(), shelf)).sandbox().take_complaints().empty());
        }
}

TEST_CASE("The scripted examples do what they are named for", "[long]") {
    Lab life(scene("life"));
    const auto gun = [&] { return life.count_in("alive", {0, 0, 44, 15}); };
    const int cells_of_gun = gun();
    // The gun's period is 30 generations, and each period sends out a glider of five cells.
    CHECK((life.run(120), gun()) == cells_of_gun);
    CHECK(life.count_in("alive", {20, 15, 60, 40}) == 10);
    CHECK(Lab(scene("langtons_ant")).run(1000).extent("ant_mark").left < 40);
    CHECK(Lab(scene("crystal")).run(300).count("crystal") > 60);
    Lab mold(scene("slime_mold"));
    CHECK(mold.run(400).count("sugar") < 100);
    Lab range(scene("heat_seekers"));
    const std::int64_t targets = range.count("target");
    CHECK(range.run(600).count("target") < targets / 2);
}

TEST_CASE("Every scene has a title and a description") {
    for (const std::string& name : builtin_scene_names()) {
        CAPTURE(name);
        CHECK_FALSE(scene(name).title.empty());
        CHECK_FALSE(scene(name).description.empty());
    }
}

TEST_CASE("The welcome scene keeps pouring", "[long]") {
    Lab lab(scene("welcome"));
    CHECK(lab.count_in("sand", {60, 2, 100, 60}) > 0);
    CHECK(lab.run(400).count_in("sand", {60, 2, 100, 60}) > 20);
}

TEST_CASE("The waterfall keeps falling, and its lake stays within its banks", "[long]") {
    Lab lab(scene("waterfall"));
    CHECK(water_in(lab.run(1200), {140, 100, 220, 180}) > 50);
    CHECK(lab.count_in("water", {260, 0, 400, 175}) < 50);
}

TEST_CASE("The hearth burns and its house stands, unless a spark gets out", "[long]") {
    Lab safe(scene("hearth"));
    const auto timber = safe.count("wood");
    CHECK(safe.run(1200).count("wood") == timber);
    CHECK(safe.count("fire") > 10);
    CHECK(Lab(scene("house_fire")).run(900).count("wood") < timber / 2);
}

TEST_CASE("The old town's charges bring down the wing and the warehouse", "[long]") {
    Lab lab(scene("old_town"));
    const Rect upper_floors{200, 100, 370, 165};
    const int bricks = lab.run(100).count_in("brick", upper_floors);
    CHECK(lab.run(300).count_in("brick", upper_floors) < bricks / 4);
}

TEST_CASE("The hourglass runs out", "[long]") {
    Lab lab(scene("hourglass"));
    const auto sand = lab.count("sand");
    CHECK(lab.run(300).count_in("sand", {0, 0, 336, 112}) > sand / 2);
    CHECK(lab.settles_within(8000));
    CHECK(lab.count_in("sand", {115, 112, 220, 214}) == sand);
}

TEST_CASE("The water cycle rains on its hill", "[long]") {
    Lab lab(scene("water_cycle"));
    const auto water = lab.count("water");
    lab.run(1500);
    CHECK(lab.count("water") + lab.count("steam") == water);
    CHECK(lab.count_in("water", {200, 30, 336, 160}) > 5);
}

TEST_CASE("The fountain keeps playing", "[long]") {
    Lab lab(scene("fountain"));
    CHECK(water_in(lab.run(900), {150, 0, 336, 130}) > 50);
}

TEST_CASE("The air pump empties its tank into both halves of the basin", "[long]") {
    Lab lab(scene("air_pump"));
    CHECK(lab.run(1500).count_in("water", {34, 134, 126, 216}) < 1500);
    CHECK(lab.depth("water", 290) > 10);
}

TEST_CASE("The volcano builds land in the sea", "[long]") {
    Lab lab(scene("volcano"));
    CHECK(lab.run(2200).count_in("rock", {0, 168, 336, 228}) > 100);
}

TEST_CASE("The forest fire goes from tree to tree", "[long]") {
    Lab lab(scene("forest_fire"));
    const auto leaves = lab.count("leaf");
    CHECK(lab.run(1200).count("leaf") < leaves / 2);
}

TEST_CASE("The foundry casts copper", "[long]") {
    Lab lab(scene("foundry"));
    CHECK(lab.run(1500).count_in("copper", {160, 160, 260, 216}) > 1000);
}

TEST_CASE("The garden grows", "[long]") {
    Lab lab(scene("garden"));
    Counts counts = lab.run(2400).counts();
    CHECK(counts["flower"] > 50);
    CHECK(counts["leaf"] > 100);
    CHECK(counts["fish"] > 0);
}

TEST_CASE("The bomb brings the tower down, and the greenhouse stands", "[long]") {
    Scene bomb = scene("fuse_and_bomb");
    bomb.seed = GENERATE(range(1, 5));
    Lab lab(bomb);
    const auto glass = lab.count("glass");
    CHECK(lab.run(1000).count("tnt") == 0);
    CHECK(lab.count("glass") == glass);
    CHECK(lab.extent("brick").top > 75);
}

TEST_CASE("The circuit lights its lamp, splits its water and melts its ice", "[long]") {
    Lab lab(scene("circuit"));
    const auto ice = lab.count("ice");
    CHECK(lab.run(1200).world().grid.get({256, 35}).state != 0);
    CHECK(lab.count("oxygen") > 0);
    CHECK(lab.count("ice") < ice - 100);
}

TEST_CASE("The boats stay afloat", "[long]") {
    Lab lab(scene("boats"));
    CHECK(lab.run(500).extent("cloth").bottom < 230);
    CHECK(lab.count_in("iron", {0, 150, 400, 260}) > 300);
}

TEST_CASE("The water wheel turns", "[long]") {
    Lab lab(scene("water_wheel"));
    CHECK(lab.turn_within(900) > 6);
}

TEST_CASE("The water mill lights its lamp, until its sluice is shut", "[long]") {
    Lab lab(scene("water_mill"));
    const auto is_lit = [&] { return lab.world().grid.get(lab.cells_of("lamp").at(0)).mode() == Mode::Live; };
    CHECK_FALSE(is_lit());
    lab.run(400);
    for (int look = 0; look < 20; ++look) {
        lab.run(30);
        CHECK(is_lit());
    }
    lab.sandbox().perform(Toggle{lab.cells_of("switch").at(0)});
    CHECK(lab.settles_within(4000));
    CHECK_FALSE(is_lit());
}

TEST_CASE("The tower stands until its charge goes off", "[long]") {
    Scene tower = scene("tower_demolition");
    tower.seed = GENERATE(range(1, 7));
    Lab lab(tower);
    CHECK(lab.run(60).extent("concrete").top < 46);
    CHECK(lab.run(500).extent("concrete").top > 90);
}

TEST_CASE("The demolition spares the greenhouse if the far charge goes first, and otherwise seldom", "[long]") {
    const auto is_spared = [](int seed, int first_button, int second_button) {
        Scene demolition = scene("demolition");
        demolition.seed = seed;
        Lab lab(demolition);
        const Rect roof{44, 188, 100, 208};
        const int panes = lab.count_in("glass", roof);
        lab.sandbox().perform(Toggle{{first_button, 231}});
        lab.run(60).sandbox().perform(Toggle{{second_button, 231}});
        CHECK(lab.run(240).center("concrete").y > 200);
        return lab.count_in("glass", roof) > panes / 2;
    };
    int lucky = 0;
    for (int seed = 1; seed <= seeds(5); ++seed) {
        CAPTURE(seed);
        CHECK(is_spared(seed, 456, 22));
        lucky += is_spared(seed, 22, 456) ? 1 : 0;
    }
    CHECK(2 * lucky < seeds(5));
}

TEST_CASE("The train crosses the truss, and breaks the girder", "[long]") {
    Lab lab(scene("railway_bridge"));
    const int truss = lab.count_in("wood", {150, 120, 294, 150});
    CHECK(lab.run(700).center("steel").y > 190);
    CHECK(lab.center("steel").x > 334);
    CHECK(lab.count_in("wood", {150, 120, 294, 150}) == truss);
}

TEST_CASE("The trebuchet brings the wall down", "[long]") {
    Lab lab(scene("trebuchet"));
    const int top = lab.extent("brick").top;
    CHECK(lab.run(700).extent("brick").top > top + 20);
}

TEST_CASE("The car crosses the dunes", "[long]") {
    Lab lab(scene("car_on_dunes"));
    CHECK(lab.run(700).center("cloth").x > 480);
}

TEST_CASE("The bridge holds until it burns", "[long]") {
    Lab lab(scene("burning_bridge"));
    CHECK(lab.run(120).extent("wood").bottom < 140);
    CHECK(lab.run(900).extent("wood").bottom > 180);
}

TEST_CASE("The dam's water carries off the town", "[long]") {
    Lab lab(scene("dam_break"));
    CHECK(lab.run(59).extent("water").right == 170);
    CHECK(lab.run(110).center("wood").x > 320);
}

TEST_CASE("The column sorts its liquids, and the letters fall", "[long]") {
    Lab column(scene("density_column"));
    CHECK(column.run(900).center("oil").y + 20 < column.center("water").y);
    CHECK(Lab(scene("letters")).run(200).center("wood").y > 250);
}

TEST_CASE("The wave tank makes waves", "[long]") {
    Lab lab(scene("wave_tank"));
    std::vector<int> depths;
    for (lab.run(300); depths.size() < 100;) depths.push_back(lab.run(1).depth("water", 150));
    CHECK(std::ranges::max(depths) - std::ranges::min(depths) > 6);
}

TEST_CASE("The steam engine starts by itself and keeps turning", "[long]") {
    Lab lab(scene("steam_engine"));
    const std::vector<Body>& bodies = lab.run(1200).world().bodies;
    const std::size_t flywheel = std::ranges::max_element(bodies, {}, &Body::atom_count) - bodies.begin();
    for (int stretch = 0; stretch < 3; ++stretch) CHECK(std::abs(lab.turn_within(300, flywheel)) > 15);
    CHECK(lab.world().bodies.size() == 3);
}

TEST_CASE("The hot-air balloon lifts its basket", "[long]") {
    CHECK(Lab(scene("hot_air_balloon")).run(700).center("sponge").y < 240);
}

TEST_CASE("The cannon fires, though gas leaks past its ball", "[long]") {
    Scene cannon = scene("cannon");
    cannon.seed = GENERATE(range(1, 13));
    // The match, which is last, comes at each point of the wind's step.
    const int delay = static_cast<int>(cannon.seed % 4);
    cannon.draws.back().tick += delay;
    CHECK(Lab(cannon).run(100 + delay).body_center().x > 250);
}

TEST_CASE("The cannon knocks the tower down", "[long]") {
    Lab lab(scene("cannon"));
    CHECK(lab.run(50).extent("wood").top < 160);
    CHECK(lab.run(250).extent("wood").top > 180);
}

TEST_CASE("The geyser erupts", "[long]") {
    Lab lab(scene("geyser"));
    int highest = 0;
    for (int look = 0; look < 40; ++look) highest = std::max(highest, water_in(lab.run(10), {0, 0, 336, 80}));
    CHECK(highest > 50);
}

TEST_CASE("The windmill turns", "[long]") {
    CHECK(Lab(scene("windmill")).turn_within(600) > 10);
}

TEST_CASE("The siphon empties its tank", "[long]") {
    CHECK(Lab(scene("siphon")).run(1800).depth("water", 60) < 20);
}

TEST_CASE("The hydraulic lift raises its load", "[long]") {
    Lab lab(scene("hydraulic_lift"));
    const float before = lab.run(100).center("brick").y;
    CHECK(lab.run(700).center("brick").y < before - 4);
}

TEST_CASE("The lava lamp's wax rises", "[long]") {
    Lab lab(scene("lava_lamp"));
    int top = lab.extent("lamp_wax").top;
    REQUIRE(top > 160);
    for (int look = 0; look < 18; ++look) top = std::min(top, lab.run(100).extent("lamp_wax").top);
    CHECK(top < 120);
}

TEST_CASE("The cave's lava keeps falling", "[long]") {
    CHECK(Lab(scene("cave")).run(300).count_in("lava", {170, 135, 210, 200}) > 10);
}

TEST_CASE("The counter shows each digit in turn", "[long]") {
    // The top, the upper and lower right, the bottom, the lower and upper left, and the middle.
    constexpr std::array<Point, 7> segments{
        {{374, 110}, {394, 128}, {394, 164}, {374, 182}, {354, 164}, {354, 128}, {374, 146}}};
    constexpr std::array digits{0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f,
                                0x6f, 0x77, 0x7c, 0x39, 0x5e, 0x79, 0x71, 0x3f};
    constexpr int period = 98;
    Lab lab(scene("counter"));
    lab.run(period / 2);
    for (const int digit : digits) {
        int shown = 0;
        for (std::size_t index = 0; index < segments.size(); ++index)
            shown |= lab.world().is_live({Anchor::terrain, segments[index]}) ? 1 << index : 0;
        CHECK(shown == digit);
        lab.run(period);
    }
}

TEST_CASE("The lift comes to each button, and opens the door at the top") {
    Lab lab(scene("lift"));
    CHECK(lab.run(260).center("skin").y < 84);
    CHECK(lab.cells_of("door").empty());
    lab.sandbox().perform(Toggle{{44, 166}});
    CHECK(lab.run(200).center("skin").y > 190);
    CHECK_FALSE(lab.cells_of("door").empty());
}

TEST_CASE("The crane takes scrap to the skip", "[long]") {
    Lab lab(scene("crane"));
    for (const auto& [keys, ticks] :
         {std::pair{below, 100}, {here, 30}, {above, 130}, {Point{1, 0}, 250}, {here, 600}}) {
        lab.sandbox().perform(Steering{keys});
        lab.run(ticks);
    }
    lab.sandbox().perform(Toggle{{8, 144}});
    CHECK(lab.run(120).count_in("iron", {270, 176, 354, 212}) > 150);
    CHECK(lab.count("wood") == 452);
}

TEST_CASE("The quarry's conveyors bring sand, and its blade pushes that into the pit", "[long]") {
    Lab lab(scene("quarry"));
    lab.run(900).sandbox().perform(Toggle{{26, 190}});
    const int heap = lab.run(100).count_in("sand", {180, 140, 330, 196});
    CHECK(heap > 200);
    lab.sandbox().perform(Steering{{1, 0}});
    CHECK(lab.run(300).count_in("sand", {280, 196, 400, 228}) > heap * 0.9);
}

TEST_CASE("The lander's buttons fly it to the next pad", "[long]") {
    Lab lab(scene("lander"));
    CHECK(lab.run(100).body_center().y > 225);
    const auto hold = [&](int x, int ticks) {
        for (; ticks > 0; --ticks) {
            lab.sandbox().perform(Toggle{{x, 290}});
            lab.run(1);
        }
    };
    hold(320, 28);
    lab.run(90);
    hold(240, 15);
    CHECK(Rect{200, 220, 300, 230}.contains(cell_at(lab.run(300).body_center())));
    CHECK(std::abs(lab.world().bodies.at(0).motion.angle) < 0.05F);
}

TEST_CASE("The safety valve saves the boiler, which bursts without it", "[long]") {
    const bool is_cut_off = GENERATE(false, true);
    Lab lab(scene("safety_valve"));
    const std::size_t bricks = lab.cells_of("brick").size();
    if (is_cut_off) lab.sandbox().perform(Toggle{{228, 133}});
    CHECK((lab.run(2400).cells_of("brick").size() < bricks) == is_cut_off);
}

TEST_CASE("The terrarium keeps its food chain", "[long]") {
    Lab lab(scene("terrarium"));
    for (int tick = 0; tick < 20'000; ++tick) lab.sandbox().tick();
    Counts counts = lab.counts();
    CHECK(counts["algae"] > 200);
    CHECK(counts["fish"] > 40);
    CHECK(counts["pike"] > 2);
}

TEST_CASE("The reactor runs while its rods are out", "[long]") {
    Scene reactor = scene("reactor");
    reactor.seed = GENERATE(1, 2, 3);
    CAPTURE(reactor.seed);
    Lab lab(reactor);
    CHECK(lab.run(100).count("slow_neutron") < 100);
    CHECK(lab.run(180).count("slow_neutron") > 200);
    CHECK(lab.run(750).count("slow_neutron") < 100);
}

TEST_CASE("The wheel under the portal keeps turning", "[long]") {
    Lab lab(scene("portals"));
    CHECK(std::abs(lab.turn_within(900)) > 10);
}

TEST_CASE("The dye spreads, and keeps its colors", "[long]") {
    Lab lab(scene("dye_tank"));
    const auto is_painted = [&](Point cell) { return lab.world().grid.get(cell).is_painted(); };
    CHECK(std::ranges::count_if(lab.run(100).cells_of("water"), is_painted) > 1200);
}

TEST_CASE("Each scene of a chain makes what it shows", "[long]") {
    const auto [name, products] = GENERATE(table<std::string, std::vector<std::string>>({
        {"light_bench", {"laser_light", "red_flame"}},
        {"storm", {"fulgurite", "hail"}},
        {"steelworks", {"molten_pig_iron", "steel"}},
        {"still", {"heavy_oil", "gasoline"}},
        {"kitchen", {"cheese", "wine", "popcorn", "bread"}},
        {"flame_test", {"violet_flame", "green_flame", "red_flame", "blue_flame", "white_flame"}},
    }));
    Lab lab(scene(name));
    for (const std::string& product : products) {
        CAPTURE(name, product);
        CHECK(lab.makes_within(product, 1500));
    }
}

}  // namespace scree::test
