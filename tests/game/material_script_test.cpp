#include <set>

#include "scree/files/saves/share_code.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/game/timeline.hpp"
#include "support/random_scene.hpp"
#include "support/scripts.hpp"

namespace scree::test {
namespace {

/// Each atom counts its updates, and changes places twice with anything, far away.
const std::string jumper = update_of(R"(
    atom.state = atom.state + 1
    for _ = 1, 2 do atom:swap(atom:random(-15, 15), atom:random(-15, 15)) end)");

Scene jumpers_in_weather(int seed) {
    const Rect all{0, 0, 200, 140};
    return {.size = all.size(),
            .seed = static_cast<std::uint64_t>(seed),
            .draws = {{0, Draw{.patches = {{"water", Rect{0, 110, 200, 140}}}}},
                      {0, Draw{.patches = {{"sand", all}}, .fill = 0.03}},
                      {0, Draw{.patches = {{"mite", all}}, .fill = 0.04}},
                      {0, Draw{.patches = {{"wood", Rect{60, 20, 90, 30}}}, .body = BodyOptions{}}}},
            .schedule = seed % 2 == 0 ? Schedule::Checkerboard : Schedule::Margolus};
}

}  // namespace

TEST_CASE("Each atom gets one update in a tick, on any threads, and swaps conserve matter", "[threads]") {
    const int seed = GENERATE(range(0, seeds(4)));
    const std::string mod = scripted("mite", jumper);
    Lab one(jumpers_in_weather(seed), {.materials = mod});
    Lab many(jumpers_in_weather(seed), {.threads = 4, .materials = mod});
    const Counts before = one.counts();
    CHECK(one.run(20).hash() == many.run(20).hash());
    CHECK(one.counts() == before);
    for (const Point cell : one.cells_of("mite")) REQUIRE(one.world().grid.get(cell).extras.script_state == 20);
}

TEST_CASE("A scripted world rewinds, and goes on alike from a save") {
    Workers workers(1);
    Timeline timeline(workers, {});
    timeline.open(jumpers_in_weather(1), materials_with(scripted("mite", jumper)));
    const auto hash_at = [](Timeline& line, int tick) {
        while (line.world().tick < tick) line.tick();
        return hash_of(line.sandbox());
    };
    const std::uint64_t early = hash_at(timeline, 13);
    Timeline opened(workers, {});
    opened.open(decode(encode(FileKind::Save, timeline.save(), {}), "save"));
    CHECK(hash_at(opened, 30) == hash_at(timeline, 30));
    timeline.travel(13);
    CHECK(hash_of(timeline.sandbox()) == early);
}

TEST_CASE("A code of a selection carries scripts, states, and the materials that the scripts name") {
    Lab lab({40, 40}, {.materials = scripted("egg", update_of("atom.state = atom.state + 100 if atom.state == "
                                                              "500 then atom:set(0, 0, 'Big Bird') end")) +
                                    "[material.big_bird]"});
    lab.box("egg", {5, 5}, {2, 2}).run(3);
    const auto clip = std::make_shared<const Clip>(
        std::get<Clip>(read_share_code(share_code(copy_from(lab.world(), {0, 0, 9, 9})), "code")));
    Lab other(Scene{
        .size = {40, 40}, .draws = {{0, Paste{clip, {20, 20}}}}, .materials = clip->materials->catalogue()});
    CHECK(other.run(1).count("egg") == 4);
    CHECK(other.run(1).count("big_bird") == 4);
}

TEST_CASE("A script runs on top of its material's behavior, and its state moves with the atom") {
    const std::string behavior = GENERATE("powder", "liquid", "gas", "solid");
    Lab lab({70, 130},
            {.materials = scripted("goo", update_of("if atom.tick == 0 then atom.state = 300 + atom.x end"),
                                   "behavior = '" + behavior + "'")});
    lab.body("goo", {20, 50}, {8, 8}).run(1);
    const auto sum = [&] {
        int total = 0;
        for (const Point cell : lab.cells_of("goo")) total += lab.world().grid.get(cell).extras.script_state;
        for (const Particle& particle : lab.world().particles) total += particle.atom.extras.script_state;
        return total;
    };
    const int before = sum();
    CHECK(before > 64 * 300);
    CHECK(std::abs(lab.run(100).center("goo").y - 54) > 20);
    CHECK(sum() == before);
}

TEST_CASE("An atom reads and changes what is around it") {
    const auto [code, printed] = GENERATE(table<std::string, std::string>({
        {"print(atom.material, atom.x, atom.y, atom.tick, atom.temperature, atom.state, atom.live)",
         "goo  9  9  0  20.0  0  false"},
        {"atom:set(1, 1, 'sand', 7) print(atom:get(1, 1), atom:state_at(1, 1), atom:count('solid'), "
         "atom:count('empty'), atom:is(1, 1, 'Sand'))",
         "sand  7  1  7  true"},
        {"atom.temperature = 1e9 atom:swap(2, 0) print(atom.x, atom:temperature_at(0, 0), atom:get(-2, 0))",
         "11  3700.0  empty"},
        {"print(atom:get(-10, 0), atom:swap(-10, 0), atom:set(0, 31, 'sand'), atom:get(-0.5, 0.5))",
         "edge  false  false  empty"},
    }));
    CHECK(outcome_of(update_of(code)) == printed);
}

TEST_CASE("A mistake with an atom names its cause") {
    const auto [code, cause] = GENERATE(table<std::string, std::string>({
        {"atom:sett(0, 0, 'sand')", "no 'sett'. Did you mean 'set'?"},
        {"atom.hunger_level = 1", "Keep your own values in atom.state"},
        {"atom.get(1, 0)", "write atom:get(...)"},
        {"atom.x = 1", "atom.x cannot be set"},
        {"atom.state = -1", "from 0 to 65535, and not -1"},
        {"atom:set(0, 0, 'snad')", "Did you mean 'sand'?"},
        {"atom:set(0, 0, sand)", "needs text in quotes as its argument 3, and got nil"},
        {"atom:set(0, 0, 'solid')", "cannot make 'solid'"},
        {"atom:get(32, 0)", "only 31 cells"},
        {"atom:swap(20, 0) atom:get(12, 0)", "only 31 cells"},
        {"atom:get(0/0, 0)", "needs a number"},
    }));
    const std::string outcome = outcome_of(update_of(code));
    CAPTURE(outcome);
    CHECK(mentions(outcome, cause));
}

TEST_CASE("A script leaves walls alone, draws over a body, and cannot swap with one") {
    Lab lab({60, 40}, {.materials = scripted(
                           "goo", update_of("print(atom:set(1, 0, 'sand'), atom:swap(1, 0), atom:swap(0, 9), "
                                            "atom:set(0, 9, 'empty')) atom:sleep()"))});
    lab.box("wall", {11, 25}, {1, 1}).box("goo", {10, 25}, {1, 1}).body("wood", {5, 32}, {12, 8}).run(1);
    CHECK(lab.world().printed.at(0).text == "false  false  false  true");
    CHECK(lab.count("wood") == 12 * 8 - 1);
}

TEST_CASE("A sleeping script costs nothing, and wakes when something near changes") {
    Lab lab({100, 100},
            {.materials = scripted(
                 "goo", update_of("if atom:count('sand') > 0 then atom:set(0, 0, 'gold') end atom:sleep()"))});
    REQUIRE(lab.box("goo", {0, 90}, {100, 10}).settles_within(5));
    CHECK(lab.box("sand", {50, 0}, {1, 1}).makes_within("gold", 100));
}

TEST_CASE("A failed script stays stopped, in a whole world, until its text changes", "[threads]") {
    const std::string faulty =
        scripted("goo", update_of("atom:swap(0, 1) if atom.tick == 3 and atom.x > 70 then error('boom') end"));
    std::set<std::uint64_t> hashes;
    for (const int threads : {1, 4}) {
        Lab lab({200, 140}, {.threads = threads, .materials = faulty});
        lab.draw("goo", Rect{0, 0, 200, 100}, 0.05).box("sand", {0, 0}, {3, 3});
        const Counts before = lab.counts();
        CHECK(first_complaint(lab.run(3)).empty());
        CHECK(first_complaint(lab.run(1)) == "the script of goo, line 1: boom");
        CHECK(lab.settles_within(400));
        CHECK(first_complaint(lab).empty());
        CHECK(lab.counts() == before);
        hashes.insert(lab.hash());

        lab.sandbox().perform(Redefine{materials_with(faulty + "[material.sand]\nglow = 1")});
        CHECK(lab.world().stopped_scripts.size() == 1);
        lab.sandbox().perform(Redefine{materials_with(scripted("goo", update_of("atom:set(0, 0, 'gold')")))});
        CHECK(lab.run(1).count("gold") == before.at("goo"));
    }
    CHECK(hashes.size() == 1);
}

TEST_CASE("The limits for a chunk and for a tick trip at the same atom on any threads", "[long]") {
    const auto [fill, cause] = GENERATE(table<double, std::string>({{1, "chunk"}, {0.15, "of the world"}}));
    std::set<std::uint64_t> hashes;
    for (const int threads : {1, 3}) {
        Lab lab({320, 192}, {.threads = threads,
                             .materials = scripted("goo", update_of("for i = 1, 5000 do end atom.state = 1"))});
        CHECK(mentions(first_complaint(lab.draw("goo", Rect{0, 0, 320, 192}, fill).run(1)), cause));
        hashes.insert(lab.hash());
    }
    CHECK(hashes.size() == 1);
}

}  // namespace scree::test
