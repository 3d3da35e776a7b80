#include "app/input/actions.hpp"
#include "scree/world/pressures.hpp"
#include "support/catch.hpp"
#include "support/desk.hpp"

namespace scree::test {

TEST_CASE("Left paints without gaps, right erases, and a drag from a panel does neither") {
    const Folder home;
    Desk desk(home);
    desk.drag({20, 100}, {380, 100}, {}, true);
    CHECK(desk.at({100, 50}) == "empty");
    desk.drag({20, 100}, {380, 100});
    for (int x = 10; x <= 190; ++x) REQUIRE(desk.at({x, 50}) == "sand");
    desk.drag({200, 0}, {200, 199}, {Button::Right});
    CHECK(desk.at({100, 50}) == "empty");
}

TEST_CASE("A held button keeps pouring, around what was built") {
    const Folder home;
    Desk desk(home);
    desk.session.game.act(Draw{.patches = {{"glass", Rect{100, 10, 101, 11}}}});
    desk.session.pointer.move({{201, 21}});
    desk.session.pointer.click({Button::Left, true}, false);
    desk.run(200);
    CHECK(desk.at({100, 80}) == "sand");
    CHECK(desk.at({100, 10}) == "glass");
}

TEST_CASE("A moving brush pours an even layer of sand, at any frame rate") {
    const int ticks_in_frame = GENERATE(1, 2, 4, 6);
    CAPTURE(ticks_in_frame);
    const Folder home;
    Desk desk(home, {.size = {400, 400}});
    desk.session.editor.brush.radius = 2;
    desk.session.pointer.move({{40, 20}});
    desk.session.pointer.click({Button::Left, true}, false);
    // The pointer goes three cells in a tick, and none of the sand has time to land.
    for (int tick = 0; tick < 60; tick += ticks_in_frame) {
        desk.session.pointer.move({{static_cast<float>(40 + 6 * (tick + ticks_in_frame)), 20}});
        desk.run(ticks_in_frame);
    }
    const World& world = desk.session.world();
    std::vector<int> grains(20);
    Rect{60, 0, 180, 400}.for_each(
        [&](Point cell) { grains[(cell.x - 60) / 6] += world.grid.material(cell) != empty_id ? 1 : 0; });
    CHECK(std::ranges::max(grains) < 2 * std::ranges::min(grains));
}

TEST_CASE("The air tools pump, suck and blow, and each is undone in one step") {
    const Folder home;
    Desk desk(home);
    desk.session.game.act(Draw{.patches = {{"wall", Rect{20, 20, 60, 60}}, {"empty", Rect{21, 21, 59, 59}}}});
    const auto hold = [&](ToolId id, Vec2 from, Vec2 to) {
        desk.session.editor.toolbox.chosen = id;
        desk.session.pointer.move({from});
        desk.session.pointer.click({Button::Left, true}, false);
        desk.session.pointer.move({to});
        desk.run(20);
        desk.session.pointer.click({Button::Left, false}, false);
    };
    const auto pressure = [&] { return pressure_at(desk.session.world(), {30, 30}); };
    hold(ToolId::Pump, {80, 80}, {80, 80});
    CHECK(pressure() > 15);
    action_named("Undo").run(desk.session);
    CHECK(pressure() == 0);
    desk.session.game.paused = false;
    hold(ToolId::Suck, {80, 80}, {80, 80});
    CHECK(pressure() < -15);
    hold(ToolId::Blow, {240, 100}, {280, 100});
    CHECK(desk.session.world().air.wind_at({140, 50}).x > 1);
}

TEST_CASE("The brush has shapes, and can spare what is there") {
    const Folder home;
    Desk desk(home);
    Brush& brush = desk.session.editor.brush;
    brush = {.material = "stone", .tip = Tip::Square};
    desk.drag({200, 100}, {200, 100});
    CHECK(desk.count("stone") == 121);
    brush = {.material = "wood", .radius = 7, .tip = Tip::Square, .coverage = Coverage::Empty};
    desk.drag({200, 100}, {200, 100});
    CHECK(desk.count("wood") == 225 - 121);
    brush = {.material = "iron", .radius = 30, .coverage = Coverage::OneMaterial};
    desk.drag({200, 100}, {200, 100});
    CHECK(desk.count("iron") == 121);
}

TEST_CASE("Ctrl drags a rectangle, and with Shift floods up to a diagonal wall") {
    const Folder home;
    Desk desk(home);
    desk.drag({20, 20}, {59, 39}, {.modifiers = {.control = true}});
    CHECK(desk.count("sand") == 200);
    desk.session.game.act(Draw{.patches = {{"wall", Line{{100, 99}, {199, 0}}}}});
    desk.drag({398, 198}, {398, 198}, {.modifiers = {.shift = true, .control = true}});
    CHECK(desk.count("sand") == 200 + 99 * 100 / 2);
}

TEST_CASE("The body tools act on release, and Esc cancels them") {
    const Folder home;
    Desk desk(home);
    desk.session.editor.toolbox.chosen = GENERATE(ToolId::Body, ToolId::Box, ToolId::Ball, ToolId::Plank);
    desk.session.pointer.click({Button::Left, true}, false);
    action_named("Cancel").run(desk.session);
    desk.session.pointer.click({Button::Left, false}, false);
    CHECK(desk.session.world().bodies.empty());
    desk.drag({200, 100}, {240, 120});
    CHECK(desk.session.world().bodies.size() == 1);
    CHECK(desk.at({110, 55}) == "wood");
    desk.use(ToolId::Rope, {220, 0}, {220, 110});
    CHECK(desk.session.world().joints.size() == 1);
}

TEST_CASE("Heat, cool, push and blast work on what is there") {
    const Folder home;
    Desk desk(home);
    desk.session.game.act(Draw{.patches = {{"sand", Rect{0, 80, 200, 100}}}});
    desk.use(ToolId::Warm, {20, 180}, {20, 180});
    desk.use(ToolId::Cool, {80, 180}, {80, 180});
    CHECK(desk.session.world().grid.get({10, 90}).heat > 0);
    CHECK(desk.session.world().grid.get({40, 90}).heat < 0);
    desk.use(GENERATE(ToolId::Push, ToolId::Blast), {200, 170}, {210, 160});
    desk.run(2);
    CHECK(desk.session.world().particles.size() > 10);
    CHECK(desk.count("sand") == 4000);
}

TEST_CASE("A copy keeps heat, bodies and joints, turned or mirrored, and as a stamp") {
    const Folder home;
    Desk desk(home);
    Session& session = desk.session;
    session.game.act(
        Draw{.patches = {{"iron", Rect{10, 10, 30, 14}}}, .temperature = 300, .body = BodyOptions{}});
    session.game.act(Join{JointKind::Motor, {11, 11}, {11, 11}, {0.1F}});
    desk.use(ToolId::Select, {20, 20}, {59, 39});
    action_named("Cut").run(session);
    desk.run(7);
    CHECK(session.world().bodies.empty());

    session.editor.clipboard.rotate();
    session.editor.clipboard.mirror();
    session.storage.save_stamp(home.path("a.stamp"), session.editor.clipboard.clip());
    REQUIRE(session.storage.finish());
    session.editor.clipboard = {};
    session.opener.open_file(home.path("a.stamp"));
    desk.drag({200, 100}, {200, 100});
    CHECK(session.world().bodies.at(0).footprint == Rect{95, 40, 99, 60});
    CHECK(session.world().joints.at(0).settings.speed == -0.1F);
    CHECK(to_celsius(session.world().grid.get({96, 50}).heat) == 300);
}

TEST_CASE("Text can be written as bodies") {
    const Folder home;
    Desk desk(home);
    desk.session.editor.brush = {.words = "OЖ", .makes_bodies = true};
    desk.use(ToolId::Text, {100, 100}, {100, 100});
    CHECK(desk.session.world().bodies.size() == 2);
}

TEST_CASE("The arrow keys move the player, or in free look the camera") {
    const Folder home;
    Desk desk(home);
    desk.use(ToolId::Player, {100, 180}, {100, 180});
    REQUIRE(desk.session.world().bodies.size() == 1);
    desk.session.camera.zoom_at({100, 180}, 3);
    desk.session.controls.hold_arrow(2, true);
    for (int tick = 0; tick < 80; ++tick) {
        desk.run(1);
        desk.session.controls.move_camera(desk.session.camera);
    }
    const Vec2 position = desk.session.world().player()->motion.position;
    CHECK(position.x > 110);
    CHECK(desk.session.camera.visible_cells().contains(cell_at(position)));
    desk.session.controls.toggle_free_look();
    desk.run(1);
    CHECK(desk.session.world().person().steering == Steering{});
    CHECK(desk.session.controls.move_camera(desk.session.camera));
}

TEST_CASE("No key has two uses") {
    for (const Action& action : actions()) {
        CAPTURE(action.name);
        CHECK(std::ranges::count_if(actions(), [&](const Action& other) {
                  return other.key == action.key && other.modifiers == action.modifiers;
              }) == 1);
        if (action.modifiers == Modifiers{}) CHECK(std::ranges::count(tools(), action.key, &Tool::key) == 0);
    }
}

TEST_CASE("A lift is built with the mouse, and outlasts undo and a save") {
    const Folder home;
    Desk desk(home);
    Session& session = desk.session;
    const auto box = [&](const char* material, Vec2 from, Vec2 to) {
        session.editor.choose_material(material);
        desk.use(ToolId::Rectangle, from * 2, to * 2);
    };
    box("button", {10, 10}, {14, 14});
    box("cable", {15, 12}, {29, 12});
    box("latch", {30, 8}, {36, 16});
    box("outlet", {37, 10}, {40, 13});
    box("cable", {41, 12}, {60, 12});
    session.editor.choose_material("wood");
    desk.use(ToolId::Box, {200, 180}, {260, 190});
    desk.use(ToolId::Piston, {230, 184}, {233, 60});
    desk.use(ToolId::Wire, {110, 26}, {110, 26});
    const auto height = [&] { return session.world().bodies.at(0).center_in_world().y; };
    desk.run(60);
    CHECK(height() > 90);

    desk.use(ToolId::Paint, {24, 24}, {24, 24});
    desk.run(70);
    Desk other(home);
    other.session.opener.open(
        Save{decode(encode(FileKind::Save, session.game.timeline().save(), {}), "lift.scree")});
    desk.run(100);
    other.run(100);
    CHECK(height() < 32);
    CHECK(other.hash() == desk.hash());
    session.game.undo();
    desk.run(100);
    CHECK(height() > 90);
}

TEST_CASE("A click selects a joint or a body, which Delete then removes") {
    const Folder home;
    Desk desk(home);
    Session& session = desk.session;
    desk.use(ToolId::Box, {40, 40}, {100, 60});
    desk.use(ToolId::Pin, {50, 50}, {50, 50});
    desk.use(ToolId::Paint, {51, 50}, {51, 50});
    session.editor.delete_selected();
    CHECK(session.world().joints.empty());

    const Vec2 center = session.world().bodies.at(0).center_in_world();
    desk.use(ToolId::Arrange, {80, 50}, {180, 90});
    CHECK(length(session.world().bodies.at(0).center_in_world() - center - Vec2{50, 20}) < 0.1F);
    session.editor.delete_selected();
    CHECK(desk.count("wood") == 0);
}

TEST_CASE("A challenge is made with the mouse, and its win is remembered") {
    const Folder home;
    {
        Desk desk(home);
        desk.use(ToolId::Goal, {0, 190}, {20, 199});
        desk.use(ToolId::Lock, {200, 0}, {399, 199});
        Challenge challenge = desk.session.world().challenge;
        challenge.title = "A \"heap\"";
        challenge.is_draft = false;
        desk.session.game.act(challenge);
        desk.use(ToolId::Rectangle, {220, 100}, {260, 140});
        CHECK(desk.count("sand") == 0);
        desk.use(ToolId::Rectangle, {0, 150}, {40, 199});
        desk.run(120);
        desk.session.shutdown.finish();
    }
    CHECK(Desk(home).session.wins.has_won("A \"heap\""));
}

TEST_CASE("A key passes over the tools that a budget lacks") {
    Challenge challenge;
    challenge.budget.emplace().tools.push_back({.name = "piston"});
    Toolbox toolbox;
    const auto after = [&](int key) {
        toolbox.choose_by_key(key, challenge);
        return toolbox.chosen;
    };
    CHECK(after('J') == ToolId::Piston);
    CHECK(after('X') == ToolId::Piston);
    CHECK(after('J') == ToolId::Paint);
}

TEST_CASE("Flood fill previews just what it would fill") {
    const Folder home;
    Desk desk(home);
    desk.session.game.act(Draw{.patches = {{"wall", Circle{{50, 50}, 30}},
                                           {"empty", Circle{{50, 50}, 27}},
                                           {"wall", Rect{40, 30, 44, 60}}}});
    desk.session.editor.toolbox.chosen = ToolId::Fill;
    const auto shown = std::get<Stencil>(
        desk.session.editor.toolbox.preview(desk.session.tool_context.for_shapes(), Point{55, 50})
            .shapes.at(0));
    desk.drag({110, 100}, {110, 100});
    CHECK(desk.count("sand") == std::ranges::count(shown.bitmap->values(), 1));
}

TEST_CASE("Gears, belts and dynamos are made, wired, selected and undone with the mouse") {
    const Folder home;
    Desk desk(home);
    Session& session = desk.session;
    const ToolId coupling = GENERATE(ToolId::Gear, ToolId::Belt);
    for (const Circle wheel : {Circle{{40, 50}, 20}, Circle{{80, 50}, 10}})
        session.game.act(Draw{.patches = {{"wood", wheel}}, .body = BodyOptions{}});
    session.game.act(Draw{.patches = {{"lamp", Rect{150, 20, 156, 26}}}});
    desk.use(ToolId::Motor, {80, 100}, {80, 100});
    desk.use(coupling, {60, 110}, {164, 104});
    CHECK(session.world().joints.size() == 1);

    desk.use(ToolId::Dynamo, {160, 100}, {160, 100});
    REQUIRE(session.editor.toolbox.chosen == ToolId::Wire);
    desk.drag({306, 46}, {306, 46});
    desk.use(coupling, {60, 110}, {164, 104});
    const Joint gear = session.world().joints.at(2);
    CHECK(std::abs(gear.settings.ratio - (coupling == ToolId::Belt ? 2.0F : -2.0F)) < 0.1F);
    session.editor.selection = {};
    desk.use(ToolId::Paint, {120, 100}, {120, 100});
    CHECK(session.editor.selection.joint == gear.id);
    desk.run(30);
    CHECK(session.world().grid.get({152, 22}).mode() == Mode::Live);
    action_named("Undo").run(session);
    CHECK(session.world().joints.size() == 2);
}

}  // namespace scree::test
