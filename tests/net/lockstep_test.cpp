#include "scree/files/saves/world_file.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"
#include "support/random_scene.hpp"
#include "support/scripts.hpp"
#include "support/simulated_room.hpp"

namespace scree::test {
namespace {

using Status = net::Guest::Status;

/// A world is sent with its materials, so a short list makes each test much quicker.
SharedCatalogue few_for_rooms() {
    return std::make_shared<const Catalogue>(
        MaterialLibrary{{{.name = "sand", .behavior = Behavior::Powder, .density = 1.6},
                         {.name = "water", .behavior = Behavior::Liquid},
                         {.name = "wood", .density = 0.6}}});
}

Draw dot_of(const std::string& material, Point cell) {
    return {.patches = {{material, Rect::sized(cell, {1, 1})}}};
}

Command random_guest_command(Random& random) {
    const Point cell{random.pick(48), random.pick(40)};
    const Rect box = Rect::sized(cell, {5, 4});
    const auto choices = std::to_array<Command>(
        {Draw{.patches = {{"sand", box}}, .fill = 0.5}, Draw{.patches = {{"water", box}}},
         Draw{.patches = {{"wood", box}}}, Draw{.patches = {{"empty", box}}},
         Draw{.patches = {{"wood", box}}, .body = BodyOptions{.is_player = random.one_in(3)}},
         Join{.first = cell, .second = cell}, Grab{cell}, Pull{cell}, LetGo{}, Steering{{cell.x % 3 - 1, 0}},
         Blast{cell, 10}, Undo{}});
    return choices[random.pick(choices.size())];
}

/// Now and then, changes a guest's delay, splits its network, cuts its line, or freezes it.
void make_trouble(SimulatedRoom::Visitor& visitor, Random& random) {
    Line& line = visitor.line;
    if (random.one_in(20)) line.delay = random.pick(300) / 1000.0;
    if (random.one_in(100)) line.split_until = line.now + random.pick(1000) / 1000.0;
    // A guest that never had a seat gives up at the first failure, as it should.
    if (random.one_in(100) && visitor.guest.has_world()) line.cut();
    if (random.one_in(visitor.is_frozen ? 20 : 200)) visitor.is_frozen = !visitor.is_frozen;
}

void play_as_host(SimulatedRoom& room, Random& random) {
    if (random.one_in(20)) room.timeline.perform(random_guest_command(random));
    if (random.one_in(100)) room.is_paused = !room.is_paused;
    if (random.one_in(200)) room.timeline.rewind(1 + random.pick(40));
}

void end_trouble(SimulatedRoom& room) {
    for (SimulatedRoom::Visitor& visitor : room.visitors) visitor.is_frozen = false;
    room.settle(5 * ticks_per_second);
}

}  // namespace

TEST_CASE("Everybody ends with one world, through delays, splits, drops and rewinds") {
    const SharedCatalogue materials = few_for_rooms();
    for (int seed = 0; seed < seeds(300); ++seed) {
        CAPTURE(seed);
        Random random(seed);
        SimulatedRoom room({.size = {48, 40}}, materials);
        for (int frame = 0; frame < 150; ++frame) {
            if (room.visitors.size() < 3 && (frame == 0 || random.one_in(33))) room.join();
            for (SimulatedRoom::Visitor& visitor : room.visitors) {
                make_trouble(visitor, random);
                if (!visitor.is_frozen && random.one_in(7)) visitor.act(random_guest_command(random));
            }
            play_as_host(room, random);
            room.run(1);
        }
        end_trouble(room);
        REQUIRE(room.host.mismatches() == 0);
        for (const SimulatedRoom::Visitor& visitor : room.visitors) {
            REQUIRE(visitor.guest.status() == Status::Playing);
            REQUIRE(visitor.guest.pending().empty());
            REQUIRE(room.agrees(visitor));
        }
    }
}

TEST_CASE("Each command of a guest counts exactly once, however often its line drops") {
    const SharedCatalogue materials = few_for_rooms();
    for (int seed = 0; seed < seeds(100); ++seed) {
        CAPTURE(seed);
        Random random(seed);
        SimulatedRoom room({.size = {48, 40}}, materials);
        SimulatedRoom::Visitor& visitor = room.join();
        room.run(3);
        constexpr int grains = 40;
        for (int grain = 0; grain < grains; ++grain) {
            REQUIRE(visitor.act(dot_of("sand", {4 + grain, 0})).empty());
            if (random.one_in(10)) visitor.line.cut();
            make_trouble(visitor, random);
            room.run(5);
        }
        end_trouble(room);
        REQUIRE(count_of(room.timeline.world(), "sand") == grains);
        REQUIRE(room.timeline.world().person(1).last_action == grains);
    }
}

TEST_CASE("A joiner gets the host's materials and scripts") {
    SimulatedRoom room(scene_with_script("function tick(world) world:score(world.tick, 'ticks') end"),
                       materials_with(scripted("goo", update_of("atom:set(0, 1, 'gold')"))));
    room.run(75);
    SimulatedRoom::Visitor& visitor = room.join();
    room.run(5);
    visitor.act(dot_of("goo", {9, 9}));
    room.run(70);
    room.settle();
    CHECK(count_of(visitor.timeline.world(), "gold") > 0);
    CHECK(room.agrees(visitor));
    CHECK(visitor.guest.worlds_received() == 1);
}

TEST_CASE("A guest that differs is sent the world again, and keeps both states") {
    SimulatedRoom room({.size = {48, 40}}, few_for_rooms());
    SimulatedRoom::Visitor& visitor = room.join();
    room.run(10);
    visitor.timeline.perform(dot_of("wood", {9, 9}));
    room.run(2 * ticks_per_second);
    room.settle();
    CHECK(room.host.mismatches() == 1);
    CHECK(room.agrees(visitor));

    const std::optional<net::Guest::BugReport> report = visitor.guest.take_bug_report();
    REQUIRE(report);
    const auto wood_in = [&](const std::string& save) {
        Workers workers(1);
        return count_of(Sandbox(*decode(save, "report").end, workers).world(), "wood");
    };
    CHECK(wood_in(report.value().own) == 1);
    CHECK(wood_in(report.value().hosts) == 0);
}

TEST_CASE("A command from before a rewind is dropped") {
    SimulatedRoom room({.size = {48, 40}}, few_for_rooms());
    SimulatedRoom::Visitor& visitor = room.join();
    room.run(60);
    visitor.line.delay = 0.15;
    visitor.act(dot_of("wood", {9, 9}));
    room.run(2);
    room.timeline.rewind(30);
    room.run(60);
    visitor.act(dot_of("sand", {9, 9}));
    room.settle();
    CHECK(count_of(room.timeline.world(), "wood") == 0);
    CHECK(count_of(room.timeline.world(), "sand") == 1);
    CHECK(visitor.guest.pending().empty());
    CHECK(room.agrees(visitor));
}

TEST_CASE("A guest cannot cut off the future of a host who has gone back in time") {
    SimulatedRoom room({.size = {48, 40}}, few_for_rooms());
    SimulatedRoom::Visitor& visitor = room.join();
    room.run(60);
    room.timeline.travel(20);
    room.settle();
    visitor.act(dot_of("wood", {9, 9}));
    room.settle();
    CHECK(room.timeline.last_tick() == 60);
    CHECK(visitor.guest.take_remarks().size() == 1);
}

TEST_CASE("Pastes that pile up behind a lost connection all arrive") {
    SimulatedRoom room({.size = {48, 40}, .draws = {{0, dot_of("wood", {0, 0})}}}, few_for_rooms());
    SimulatedRoom::Visitor& visitor = room.join();
    room.run(5);
    visitor.line.cut();
    const auto clip = std::make_shared<const Clip>(copy_from(visitor.timeline.world(), {0, 0, 1, 1}));
    for (int x = 1; x < 40; ++x) visitor.act(Paste{clip, {x, 0}});
    room.run(120);
    CHECK(count_of(room.timeline.world(), "wood") == 40);
}

TEST_CASE("A newcomer does not inherit the undo of somebody in a saved room") {
    SimulatedRoom room({.size = {48, 40}}, few_for_rooms());
    room.timeline.take(
        std::make_shared<const Order>(Order{dot_of("wood", {0, 0}), 1, Order::Role::BeginsAction}));
    SimulatedRoom::Visitor& visitor = room.join();
    room.run(5);
    visitor.guest.give(Undo{}, Order::Role::Unrecorded);
    room.run(5);
    CHECK(count_of(room.timeline.world(), "wood") == 1);
}

TEST_CASE("A frozen guest holds nobody up, is sent only so much, and catches up") {
    SimulatedRoom room({.size = {48, 40}}, few_for_rooms());
    SimulatedRoom::Visitor& sleeper = room.join();
    const SimulatedRoom::Visitor& other = room.join();
    room.run(10);
    sleeper.is_frozen = true;
    const int seconds = GENERATE(5, 45, 200);
    room.run(seconds * 60);
    CHECK(room.agrees(other));
    CHECK(sleeper.line.wire->to_guest.packets.size() < 40 * 60);
    end_trouble(room);
    CHECK(sleeper.guest.status() == Status::Playing);
    CHECK(room.agrees(sleeper));
}

TEST_CASE("When the host goes, a guest keeps the world") {
    SimulatedRoom room({.size = {48, 40}}, few_for_rooms());
    SimulatedRoom::Visitor& visitor = room.join();
    room.run(5);
    visitor.act(dot_of("sand", {9, 9}));
    room.run(20);
    const bool says_goodbye = GENERATE(true, false);
    // A difference in the last moment is still mended.
    if (says_goodbye) visitor.timeline.perform(dot_of("wood", {9, 9}));
    room.host.close();
    room.has_host_gone = !says_goodbye;
    room.settle(30 * ticks_per_second);
    CHECK(visitor.guest.status() == (says_goodbye ? Status::Closed : Status::Failed));
    CHECK(room.agrees(visitor));
}

}  // namespace scree::test
