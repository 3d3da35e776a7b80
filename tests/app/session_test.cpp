#include "app/input/actions.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "support/catch.hpp"
#include "support/desk.hpp"

namespace scree::test {

TEST_CASE("Undo and redo bring back the whole world, across a clear, a reset and an opening") {
    const Folder home;
    Desk desk(home, builtin_scene("boats", *materials_with()));
    std::vector<std::uint64_t> hashes;
    const auto act = [&](const auto& action) {
        desk.run(25);
        hashes.push_back(desk.hash());
        action();
    };
    act([&] { desk.drag({100, 20}, {300, 20}); });
    act([&] { action_named("Clear").run(desk.session); });
    act([&] { desk.session.reset(); });
    act([&] { desk.session.open(Scene{.size = {64, 64}}); });
    const std::uint64_t last = desk.hash();
    for (; !hashes.empty(); hashes.pop_back()) {
        desk.session.game.undo();
        REQUIRE(desk.hash() == hashes.back());
        desk.run(3);
    }
    while (desk.session.game.timeline().can_redo()) desk.session.game.redo();
    CHECK(desk.hash() == last);
}

TEST_CASE("Slow motion and fast forward give the same states") {
    const Folder home;
    const auto hash_at = [&](int speed) {
        Desk desk(home, builtin_scene("boats", *materials_with()));
        desk.session.game.speed = speed;
        desk.run(static_cast<int>(64 / Game::speeds.at(speed)));
        CHECK(desk.session.world().tick == 64);
        return desk.hash();
    };
    CHECK(hash_at(0) == hash_at(6));
}

TEST_CASE("An autosave is offered, and is not overwritten by a start that changed nothing") {
    const Folder home;
    const auto play = [&](bool paints) {
        Desk desk(home);
        if (paints) desk.drag({100, 20}, {300, 20});
        desk.run(5);
        desk.session.do_chores(61);
        REQUIRE(desk.session.close());
        return desk.session.offers_autosave;
    };
    CHECK_FALSE(play(true));
    const std::string first = home.read("data/autosave.scree");
    CHECK(play(false));
    CHECK(home.read("data/autosave.scree") == first);
    play(true);
    CHECK(home.read("data/autosave-previous.scree") == first);
}

TEST_CASE("Settings last, and broken ones are set aside") {
    const Folder home;
    {
        Desk desk(home);
        desk.session.settings.favorites = {"a\"b"};
        desk.session.brush.radius = 9;
        desk.session.close();
    }
    CHECK(Desk(home).session.settings.favorites == std::vector<std::string>{"a\"b"});
    CHECK(Desk(home).session.brush.radius == 9);

    home.write("config/settings.toml", "efects = false");
    const Desk desk(home);
    CHECK(mentions(desk.session.notices.all().at(0).text, "settings.toml:1"));
    CHECK(home.read("config/settings.broken.toml") == "efects = false");
}

TEST_CASE("A file that is refused leaves the open world as it is") {
    const Folder home;
    Desk desk(home);
    desk.drag({100, 20}, {300, 20});
    const std::uint64_t before = desk.hash();
    desk.session.open_file(home.write("bad.scree", "SCREEWLD and then nonsense"));
    CHECK(mentions(desk.session.notices.all().back().text, "bad.scree"));
    CHECK(desk.hash() == before);
}

TEST_CASE("A material file that is opened adds to the world, and undo takes that back") {
    const Folder home;
    Desk desk(home);
    desk.session.open_file(home.write("mod.toml", "[material.goo]"));
    desk.session.do_chores(0);
    desk.session.choose_material("goo");
    CHECK(desk.session.brush.material == "goo");
    desk.session.game.undo();
    desk.drag({100, 20}, {100, 20});
    CHECK(desk.at({50, 10}) == "sand");
}

TEST_CASE("Two windows keep their work apart") {
    const Folder home;
    Desk first(home);
    Desk second(home);
    first.drag({100, 20}, {300, 20});
    second.drag({100, 60}, {120, 60});
    REQUIRE(first.session.close());
    const std::string kept = home.read("data/autosave.scree");
    REQUIRE(second.session.close());
    CHECK(home.read("data/autosave.scree") == kept);
    CHECK(home.read("data/autosave-2.scree") != kept);
}

TEST_CASE("A file that is refused leaves redo as it was") {
    const Folder home;
    Desk desk(home);
    desk.drag({100, 20}, {300, 20});
    desk.session.game.undo();
    desk.session.open_file(home.write("bad.toml", "size = [64, 64]\n[[draw]]\nmaterial = 'snad'"));
    CHECK(desk.session.game.timeline().can_redo());
}

TEST_CASE("What the player does during slow ticks comes out as if it were done between them", "[long]") {
    const Folder home;
    const Scene foam{.size = {1024, 576},
                     .script = {{0, Draw{.patches = {{"oil", Rect{0, 200, 1024, 576}}}, .fill = 0.8}}}};
    Desk busy(home, foam);
    Desk calm(home, foam);
    const auto act = [](Desk& desk) {
        desk.session.choose_material("wall");
        desk.drag({20, 20}, {300, 60});
        desk.session.step();
        desk.session.game.paused = false;
    };
    for (int beat = 0; beat < 4; ++beat) {
        bool has_acted = false;
        const auto act_once = [&] {
            if (!std::exchange(has_acted, true)) act(busy);
        };
        busy.session.beat([] { return false; }, act_once);
        act_once();
        calm.run(1);
        act(calm);
        REQUIRE(busy.hash() == calm.hash());
    }
}

TEST_CASE("A glance has what the panels draw of joints and their wires") {
    const Folder home;
    Desk desk(home, builtin_scene("reactor", *materials_with()));
    desk.run(130);
    const World& world = desk.session.world();
    const Glance glance(desk.session.game.timeline(), 0);
    const Joint& joint = glance.world.joints.at(0);
    CHECK(glance.world.is_live(joint.wire.value()));
    CHECK(glance.world.position_of(joint.first) == world.position_of(joint.first));
    CHECK(glance.reach.last_tick == world.tick);
}

}  // namespace scree::test
