#include "scree/files/disk.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "scree/game/challenge_outlook.hpp"
#include "scree/game/challenge_rules.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

Scene scene_of(const std::string& text) {
    return parse_scene("size = [64, 64]\n" + text, "scene.toml", *materials_with());
}

}  // namespace

TEST_CASE("A scene is won once its goals have held for a second, and stays won") {
    Lab lab(scene_of(R"(goals = [{ material = "stone", rect = [0, 0, 10, 10], at_least = 50 },
                                 { material = "wood", rect = [20, 0, 10, 10], at_most = 0 }])"));
    const auto is_won = [&](int ticks) { return lab.run(ticks).world().challenge.is_won(); };
    lab.box("stone", {0, 0}, {10, 5});
    CHECK_FALSE(is_won(59));
    lab.box("wood", {20, 0}, {1, 1});
    CHECK_FALSE(is_won(100));
    lab.box("empty", {20, 0}, {1, 1});
    CHECK_FALSE(lab.settles_within(59));
    CHECK(is_won(1));
    lab.box("empty", {0, 0}, {64, 64});
    CHECK(is_won(10));
}

TEST_CASE("A budget and a lock bind the player, and not the scene") {
    Lab lab(scene_of(R"(budget = { materials = { stone = 100, wood = true }, tools = { pin = 1, body = true } }
        locked = [[0, 0, 64, 10]]
        [[draw]]
        material = "glass"
        rect = [0, 0, 64, 12])"));
    CHECK(lab.box("stone", {0, 0}, {10, 64}).box("sand", {20, 20}, {4, 4}).counts() ==
          Counts{{"glass", 768}, {"stone", 100}});
    lab.box("empty", {0, 0}, {64, 17}).box("stone", {30, 30}, {10, 10});
    CHECK(lab.count("glass") == 768);
    CHECK(lab.count_in("stone", {30, 30, 40, 40}) == 50);

    lab.body("wood", {45, 45}, {8, 8});
    for (const Point cell : {Point{20, 60}, {46, 46}, {50, 50}})
        lab.sandbox().perform(Join{JointKind::Pin, cell, cell});
    CHECK(lab.world().joints.size() == 1);
    const Counts counts = lab.counts();
    for (const Command& command : std::vector<Command>{Clear{}, Fill{{20, 20}, "wood"}, Blast{{32, 32}, 400},
                                                       Remove{lab.world().bodies.at(0).id}, Spray{"sand"}}) {
        CHECK_FALSE(refusal(command, lab.world()).empty());
        lab.sandbox().perform(command);
    }
    CHECK(lab.run(5).counts() == counts);
}

TEST_CASE("A challenge's outlook counts without a tick, and says why it is lost") {
    Lab lab(scene_of(R"(goals = [{ material = "glass", rect = [0, 0, 10, 10], at_least = 100, keep = true },
                                 { material = "gold", rect = [20, 0, 10, 10], at_least = 50 }]
        budget = { materials = { gold = 60 }, tools = { erase = true } }
        draw = [{ material = "glass", rect = [0, 0, 10, 10] }])"));
    lab.box("gold", {20, 0}, {10, 2});
    CHECK(outlook_of(lab.sandbox()).goals.at(1).count == 20);
    CHECK(outlook_of(lab.sandbox()).why_lost.empty());
    lab.box("empty", {0, 0}, {1, 1});
    CHECK(mentions(outlook_of(lab.sandbox()).why_lost, "glass"));
}

TEST_CASE("A challenge is lost once its budget is spent in the wrong place and all is still") {
    Lab lab(scene_of(R"(goals = [{ material = "sand", rect = [0, 54, 10, 10], at_least = 20 }]
        budget = { materials = { sand = 30 } })"));
    lab.box("sand", {40, 0}, {6, 5}).run(2);
    CHECK(outlook_of(lab.sandbox()).why_lost.empty());
    REQUIRE(lab.settles_within(1000));
    CHECK(mentions(outlook_of(lab.sandbox()).why_lost, "budget is spent"));
}

TEST_CASE("A goal or a joint that makes no sense is refused with its line") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {R"(goals = [{ material = "watre", rect = [0, 0, 9, 9], at_least = 1 }])", "water"},
        {R"(goals = [{ material = "water", rect = [70, 0, 9, 9], at_least = 1 }])", "no cell in the world"},
        {R"(goals = [{ material = "water", rect = [0, 0, 9, 9], at_least = 99 }])", "81 cells"},
        {R"(goals = [{ material = "water", rect = [0, 0, 9, 9] }])", "asks nothing"},
        {R"(budget = { tools = { pistn = 1 } })", "piston"},
        {R"(signs = [{ at = [99, 0], text = "Here" }])", "outside the world"},
        {R"(draw = [{ piston = [5, 5, 5, 5] }])", "no stroke"},
        {R"(draw = [{ material = "sand", polygon = [[5, 5], [9, 9]] }])", "from 3 to 256 corners"},
        {R"(goals = [{ material = "water", rect = [0, 0, 9, 9], at_least = 1, needs = "tnnt" }])", "tnt"},
        {R"(draw = [{ motor = [5, 5], wire = [-1, 5] }])", "outside the world"},
        {R"(draw = [{ motor = [5, 5], limits = [10, -10] }])", "Swap"},
        {R"(draw = [{ weld = [5, 5], frequency = 2 }])", "a spring"},
        {R"(draw = [{ gear = [5, 5, 20, 5], ratio = 0 }])", "too near to 0"},
        {R"(draw = [{ gear = [5, 5] }])", "[x0, y0, x1, y1]"},
        {R"(draw = [{ dynamo = [5, 5], ratio = 2 }])", "a gear"},
        {R"(draw = [{ pin = [5, 5], wire = [9, 9] }])", "a dynamo"},
    }));
    const std::string message = refusal_of([written = text] { scene_of(written); });
    CHECK(mentions(message, "scene.toml:2"));
    CHECK(mentions(message, cause));
}

namespace {

/// Plays a challenge with the moves of a file in tests/solutions. Returns the reason if it is lost, "won", or
/// else "undecided".
std::string result_of(const std::string& name, const std::string& folder, int most_ticks, int other_seed = 0) {
    const std::string path = SCREE_SOURCE_DIR "/tests/solutions/" + folder + name + ".toml";
    const Scene moves = parse_scene(read_file(path, 1 << 20), path, *materials_with());
    Scene scene = builtin_scene(name, *materials_with(), Shelf::Challenges);
    scene.seed += static_cast<std::uint64_t>(other_seed);
    Lab played(scene);
    while (played.world().tick < most_ticks && !played.world().challenge.is_won()) {
        if (played.world().tick % 30 == 0)
            if (std::string why = outlook_of(played.sandbox()).why_lost; !why.empty()) return why;
        for (const TimedCommand& move : moves.draws)
            if (move.tick == played.world().tick) played.sandbox().perform(move.command);
        played.run(1);
    }
    CHECK(played.sandbox().take_complaints().empty());
    return played.world().challenge.is_won() ? "won" : "undecided";
}

}  // namespace

TEST_CASE("Each challenge is won by its solution within the rules, and lost by doing nothing", "[long]") {
    constexpr int most_ticks = 2400;
    const std::vector<std::string> names = builtin_scene_names(Shelf::Challenges);
    REQUIRE(names.size() == 20);
    const std::string name = GENERATE_COPY(from_range(names));
    CAPTURE(name);
    CHECK(result_of(name, "", most_ticks) == "won");

    Lab idle(builtin_scene(name, *materials_with(), Shelf::Challenges));
    for (int tick = 0; tick < most_ticks && !idle.sandbox().at_rest(); ++tick) idle.sandbox().tick();
    CHECK_FALSE(idle.world().challenge.is_won());
}

TEST_CASE("The obvious attempt at each puzzle fails", "[long]") {
    const auto [name, result] = GENERATE(table<std::string, std::string>({
        {"12_full_steam", "The boiler was run dry."},
        {"13_toll_bridge", "The truck is in the gorge."},
        {"14_its_own_yard", "Bricks fell outside the yard."},
        {"15_sorting_shed", "Too much is in the wrong bin."},
        {"16_high_water", "The village is flooded."},
        {"17_the_egg", "The egg is broken."},
        {"18_sleepwalkers", "Too many have come to grief."},
        {"19_majority", "undecided"},
        {"20_over_the_wall", "undecided"},
    }));
    CAPTURE(name);
    CHECK(result_of(name, "lazy/", 900) == result);
}

TEST_CASE("Where the charges go decides the demolition puzzle, and luck does not", "[long]") {
    const int seed = GENERATE(range(1, seeds(6) + 1));
    CAPTURE(seed);
    CHECK(result_of("14_its_own_yard", "", 900, seed) == "won");
    CHECK(result_of("14_its_own_yard", "lazy/", 900, seed) != "won");
}

}  // namespace scree::test
