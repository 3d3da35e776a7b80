#include "scree/files/saves/share_code.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/game/timeline.hpp"
#include "support/scripts.hpp"

namespace scree::test {
namespace {

/// Returns the error of a scene's `start`, or else its message.
std::string outcome_of_start(const std::string& body, const std::string& keys = "") {
    Lab lab(scene_with_script("function start(world) " + body + " end", keys));
    return first_complaint(lab) + lab.world().challenge.script.message;
}

}  // namespace

TEST_CASE("A script that starts again has a new clock, and loses its own signs and locks but no others") {
    Lab lab(scene_with_script("function start(world) world:sign(5, 5, 'a') world:lock { 0, 0, 9, 9 } end",
                              "signs = [{ at = [50, 50], text = 'b' }]"));
    REQUIRE(lab.run(30).world().challenge.signs.size() == 2);
    REQUIRE(lab.world().challenge.is_locked(Rect{1, 1, 2, 2}));
    Challenge next = lab.world().challenge;
    next.script.code = Script("function tick(world) world:say(world.time .. ' of ' .. world.tick) end");
    lab.sandbox().perform(next);
    const Challenge& challenge = lab.run(5).world().challenge;
    CHECK(challenge.script.message == "4 of 34");
    CHECK(challenge.signs.size() == 1);
    CHECK_FALSE(challenge.is_locked(Rect{1, 1, 2, 2}));
}

TEST_CASE("A scene's store, its later draws and its clock last through a save, a code and a rewind") {
    const Scene scene = scene_with_script(R"(
        function start(world)
          world.store = { drops = { 0 }, [2.5] = "text", [true] = false }
          world:draw { material = "gold", rect = { 0, 0, 3, 1 }, tick = 40 }
        end
        function tick(world)
          local store = world.store
          if world.tick % 10 == 5 then
            table.insert(store.drops, world.tick)
            world:draw { material = "stone", rect = { 2 * #store.drops, 50, 1, 1 } }
          end
          world:say(table.concat(store.drops, " ") .. store[2.5] .. tostring(store[true]))
          if world:count("stone", { 0, 40, 64, 24 }) == 5 then world:win() end
        end)");
    Workers workers(1);
    Timeline timeline(workers, {});
    timeline.open(scene, materials_with());
    const auto check_ending = [](Timeline& line) {
        while (line.world().tick < 46) line.tick();
        CHECK_FALSE(line.world().challenge.is_won());
        line.tick();
        CHECK(line.world().challenge.is_won());
        CHECK(line.world().challenge.script.message == "0 5 15 25 35 45textfalse");
        CHECK(count_of(line.world(), "gold") == 3);
    };
    check_ending(timeline);
    timeline.travel(22);
    CHECK(count_of(timeline.world(), "stone") == 2);
    for (const Recording& save :
         {decode(encode(FileKind::Save, timeline.save(), {}), "save"),
          std::get<Save>(read_share_code(share_code(timeline.sandbox()), "code")).contents}) {
        Timeline opened(workers, {});
        opened.open(save);
        check_ending(opened);
    }
    check_ending(timeline);
}

TEST_CASE("A scene's script reads cells, circuits and bodies") {
    const std::string keys = R"(draw = [
        { material = "battery", rect = [0, 0, 2, 2] }, { material = "copper", rect = [2, 0, 5, 1], temperature = 90 },
        { material = "stone", rect = [40, 40, 3, 2] }, { material = "wood", rect = [10, 70, 20, 10], body = true }])";
    Lab lab(scene_with_script(R"(function tick(world)
        local body = world:bodies()[1]
        print(world:get(2, 0), world:get(-1, 0), world:is_live(6, 0), world:temperature_at(6, 0) > 50, world:count("conductor"), world:count_floating())
        print(body.material, body.atoms, math.floor(body.x + 0.5), body.rect[3], #world:bodies { 0, 0, 9, 9 }, world:body_at(12, 75).atoms, world:body_at(5, 5) == nil)
        end)",
                              keys));
    const std::vector<PrintedLine>& printed = lab.run(2).world().printed;
    REQUIRE(printed.size() == 2);
    CHECK(printed[0].text == "copper  edge  true  true  5  6");
    CHECK(printed[1].text == "wood  200  20  20  0  200  true");
}

TEST_CASE("A mistake in a scene's script names its cause") {
    const auto [code, cause] = GENERATE(table<std::string, std::string>({
        {"world:draw { image = 'secret.png' }", "names a file"},
        {"world:draw { material = 'snad', rect = { 0, 0, 1, 1 } }", "Did you mean 'sand'?"},
        {"world:draw { material = 'sand', rect = { 0, 0, 1 } }", "'rect' needs 4 values"},
        {"world:draw { material = 'sand', rect = { 0, 0, 1.5, 1 } }", "whole number"},
        {"world:draw('sand')", "a table in braces"},
        {"local t = {} t.rect = t world:draw(t)", "nested too deeply"},
        {"for i = 1, 999 do world:draw { material = 'sand', rect = { 0, 0, 99, 79 } } end", "instructions"},
        {"world:draw { material = 'sand', text = ('W'):rep(9000), height = 500 }", "instructions"},
        {"for i = 1, 40 do world:sign(i, 1, 'a') end", "at most 32 signs"},
        {"world:spent()", "budget"},
        {"count = 1", "world.store"},
        {"world.store.f = print", "'f' in the store is a function"},
        {"world.store.n = 0/0", "not a number"},
        {"world.store.self = world.store", "within itself"},
        {"for i = 1, 10001 do world.store[i] = 1 end", "10000 values"},
        {"local s = ('x'):rep(9000) for i = 1, 40 do world.store[i] = s end", "bytes of text"},
    }));
    const std::string outcome = outcome_of_start(code);
    CAPTURE(outcome);
    CHECK(mentions(outcome, "the script of the scene"));
    CHECK(mentions(outcome, cause));
}

TEST_CASE("A full store can be read and written in every tick") {
    Lab lab(scene_with_script(R"(function tick(world)
        local store = world.store
        for i = 1, 10000 do store["k" .. i] = (store["k" .. i] or 0) + 1 end
        world:say(store.k77)
        end)"));
    CHECK(first_complaint(lab.run(3)).empty());
    CHECK(lab.world().challenge.script.message == "3");
}

TEST_CASE("A scene's script that fails draws nothing, keeps its store, and stays stopped") {
    Lab lab(scene_with_script(R"(function tick(world)
        world.store.n = world.tick
        world:draw { material = "stone", rect = { world.tick, 0, 1, 1 } }
        assert(world.tick < 2, "too late")
        end)"));
    CHECK(first_complaint(lab.run(9)) == "the script of the scene, line 4: too late");
    CHECK(lab.count("stone") == 2);
    CHECK(lab.world().challenge.script.store->entries.at(0).value.integer == 1);
    CHECK(lab.settles_within(9));
}

TEST_CASE("The first verdict of a script stands, and a win keeps its score") {
    Lab won(
        scene_with_script("function tick(w) w:score(w.tick + 0.5, 'ticks') if w.tick == 2 then w:win() end if "
                          "w.tick == 3 then w:lose() end end"));
    CHECK(won.run(9).world().challenge.script.score == Score{3, "ticks"});
    CHECK(won.world().challenge.script.why_lost.empty());
    Lab lost(scene_with_script("function tick(w) w:lose('No ' .. w.tick) w:win() end",
                               R"(goals = [{ material = "sand", rect = [0, 0, 9, 9], at_most = 0 }])"));
    CHECK_FALSE(lost.run(70).world().challenge.is_won());
    CHECK(lost.world().challenge.script.why_lost == "No 0");
}

TEST_CASE("A scene's script starts over when its text changes or its draft is started") {
    Lab lab(scene_with_script("function tick(w) w.store.n = (w.store.n or 0) + 1 w:say(w.store.n) end"));
    const auto message_after = [&](auto change) {
        Challenge challenge = lab.run(2).world().challenge;
        change(challenge);
        lab.sandbox().perform(challenge);
        return lab.run(1).world().challenge.script.message;
    };
    CHECK(message_after([](Challenge& each) { each.is_draft = true; }) == "3");
    CHECK(message_after([](Challenge& each) { each.is_draft = false; }) == "1");
    CHECK(message_after([](Challenge& each) { each.script.code = Script(each.script.code.text() + " "); }) ==
          "1");
    lab.sandbox().perform(Clear{});
    CHECK(lab.settles_within(9));
}

}  // namespace scree::test
