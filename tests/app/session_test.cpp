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
    act([&] { desk.session.opener.reset(); });
    act([&] { desk.session.opener.open(Scene{.size = {64, 64}}); });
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

TEST_CASE("Settings last, and broken ones are set aside") {
    const Folder home;
    {
        Desk desk(home);
        desk.session.settings.favorites = {"a\"b"};
        desk.session.editor.brush.radius = 9;
        desk.session.shutdown.finish();
    }
    CHECK(Desk(home).session.settings.favorites == std::vector<std::string>{"a\"b"});
    CHECK(Desk(home).session.editor.brush.radius == 9);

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
    desk.session.opener.open_file(home.write("bad.scree", "SCREEWLD and then nonsense"));
    CHECK(mentions(desk.session.notices.all().back().text, "bad.scree"));
    CHECK(desk.hash() == before);
}

TEST_CASE("A material file that is opened adds to the world, and undo takes that back") {
    const Folder home;
    Desk desk(home);
    desk.session.opener.open_file(home.write("mod.toml", "[material.goo]"));
    desk.session.run_periodic_tasks(0);
    desk.session.editor.choose_material("goo");
    CHECK(desk.session.editor.brush.material == "goo");
    desk.session.game.undo();
    desk.drag({100, 20}, {100, 20});
    CHECK(desk.at({50, 10}) == "sand");
}

TEST_CASE("An action that does nothing keeps redo, adds no undo, and touches no world") {
    const Folder home;
    Desk desk(home);
    Session& session = desk.session;
    const auto idle_actions = [&] {
        for (const ToolId tool :
             {ToolId::Grab, ToolId::Erase, ToolId::Warm, ToolId::Cool, ToolId::Tint, ToolId::Push, ToolId::Pin,
              ToolId::Motor, ToolId::Rope, ToolId::Arrange, ToolId::Select})
            desk.use(tool, {20, 100}, {60, 140});
        for (const char* key : {"Cut", "Clear", "Delete the selected"}) action_named(key).run(session);
        desk.use(ToolId::Paste, {200, 100}, {200, 100});
        session.catalogue_editor.restore();
        session.catalogue_editor.edit(session.game.catalogue().library());
        desk.run(3);
    };
    idle_actions();
    CHECK_FALSE(session.autosaver.world().is_modified);
    desk.use(ToolId::Paint, {100, 20}, {300, 20});
    const std::uint64_t painted = desk.hash();
    session.game.undo();
    idle_actions();
    CHECK_FALSE(session.game.timeline().can_undo());
    desk.session.game.redo();
    CHECK(desk.hash() == painted);
}

TEST_CASE("An action that does nothing in the past keeps the future") {
    const Folder home;
    Desk desk(home);
    desk.drag({100, 20}, {300, 20});
    desk.run(90);
    const std::uint64_t present = desk.hash();
    desk.session.game.rewind(20);
    desk.session.game.rewind(1);
    desk.use(ToolId::Grab, {10, 10}, {20, 10});
    desk.session.game.travel(90);
    CHECK(desk.hash() == present);
}

TEST_CASE("Clear forgets a scene's later draws, and undo brings them back") {
    const Folder home;
    Desk desk(home, {.size = {64, 64}, .draws = {{3, Draw{.patches = {{"wall", Rect{0, 0, 2, 2}}}}}}});
    desk.session.game.clear();
    desk.run(5);
    CHECK(desk.count("wall") == 0);
    desk.session.game.undo();
    desk.run(5);
    CHECK(desk.count("wall") == 4);
}

TEST_CASE("The player hears of a joint or a body that cannot be made, and only once") {
    const Folder home;
    Desk desk(home, {.size = {1100, 40}});
    desk.use(ToolId::Motor, {20, 20}, {20, 20});
    CHECK(mentions(desk.session.notices.all().back().text, "no body at 10, 10 for this motor"));
    desk.session.game.act(Draw{.patches = {{"wood", Rect{0, 0, 1100, 4}}}, .body = BodyOptions{}});
    CHECK(mentions(desk.session.notices.all().back().text, "1024 cells"));
    desk.session.notices.clear();
    desk.session.game.undo();
    desk.session.game.redo();
    desk.run(1);
    CHECK(desk.session.notices.all().empty());
}

TEST_CASE("A file that is refused leaves redo as it was") {
    const Folder home;
    Desk desk(home);
    desk.drag({100, 20}, {300, 20});
    desk.session.game.undo();
    desk.session.opener.open_file(home.write("bad.toml", "size = [64, 64]\n[[draw]]\nmaterial = 'snad'"));
    CHECK(desk.session.game.timeline().can_redo());
}

TEST_CASE("What the player does during slow ticks comes out as if it were done between them", "[long]") {
    const Folder home;
    const Scene foam{.size = {1024, 576},
                     .draws = {{0, Draw{.patches = {{"oil", Rect{0, 200, 1024, 576}}}, .fill = 0.8}}}};
    Desk busy(home, foam);
    Desk idle(home, foam);
    const auto act = [](Desk& desk) {
        desk.session.editor.choose_material("wall");
        desk.drag({20, 20}, {300, 60});
        desk.session.ticks.step();
        desk.session.game.paused = false;
    };
    for (int step = 0; step < 4; ++step) {
        bool has_acted = false;
        const auto act_once = [&] {
            if (!std::exchange(has_acted, true)) act(busy);
        };
        busy.session.ticks.step_frame([] { return false; }, act_once);
        act_once();
        idle.run(1);
        act(idle);
        REQUIRE(busy.hash() == idle.hash());
    }
}

TEST_CASE("A view snapshot has what the panels draw of joints and their wires") {
    const Folder home;
    Desk desk(home, builtin_scene("reactor", *materials_with()));
    desk.run(130);
    const World& world = desk.session.world();
    const ViewSnapshot view_snapshot(desk.session.game.timeline(), 0);
    const Joint& joint = view_snapshot.world.joints.at(0);
    CHECK(view_snapshot.world.is_live(joint.wire.value()));
    CHECK(view_snapshot.world.position_of(joint.first) == world.position_of(joint.first));
    CHECK(view_snapshot.history_range.last_tick == world.tick);
}

}  // namespace scree::test
