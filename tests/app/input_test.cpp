#include "app/pacer.hpp"
#include "app/pointer.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

/// A session with two pixels to a cell, and no window.
struct Desk {
    Workers workers{1};
    Outputs outputs{{}};
    Session session{{.scene = {.size = {200, 100}}, .materials = materials_with()}, workers, outputs};
    Pointer pointer;

    Desk() { session.camera.frame({0, 0, 400, 200}, {200, 100}); }

    void drag(Button button, Vec2 from, Vec2 to, bool over_panel = false) {
        pointer.move(session, {from});
        pointer.click(session, {button, true}, over_panel);
        pointer.move(session, {to});
        pointer.click(session, {button, false}, false);
    }
    std::string at(Point cell) const { return session.materials()[session.world().grid.material(cell)].name; }
};

}  // namespace

TEST_CASE("Left paints without gaps, right erases, and a drag from a panel does neither") {
    Desk desk;
    desk.drag(Button::Left, {20, 100}, {380, 100}, true);
    CHECK(desk.at({100, 50}) == "empty");
    desk.drag(Button::Left, {20, 100}, {380, 100});
    for (int x = 10; x <= 190; ++x) REQUIRE(desk.at({x, 50}) == "sand");
    desk.drag(Button::Right, {200, 0}, {200, 199});
    CHECK(desk.at({100, 50}) == "empty");
}

TEST_CASE("A held button keeps pouring, around what was built") {
    Desk desk;
    desk.session.sandbox().perform(Draw{.patches = {{"glass", Rect{100, 10, 101, 11}}}});
    desk.pointer.move(desk.session, {{201, 21}});
    desk.pointer.click(desk.session, {Button::Left, true}, false);
    for (int tick = 0; tick < 200; ++tick) desk.session.tick();
    CHECK(desk.at({100, 80}) == "sand");
    CHECK(desk.at({100, 10}) == "glass");
}

TEST_CASE("The body tools act on release, and Esc cancels them") {
    Desk desk;
    desk.session.toolbox.tool = GENERATE(Tool::Body, Tool::Box, Tool::Ball, Tool::Plank);
    desk.pointer.click(desk.session, {Button::Left, true}, false);
    desk.session.cancel();
    desk.pointer.click(desk.session, {Button::Left, false}, false);
    CHECK(desk.session.world().bodies.empty());
    desk.drag(Button::Left, {200, 100}, {240, 120});
    CHECK(desk.session.world().bodies.size() == 1);
    CHECK(desk.at({110, 55}) == "wood");
    desk.session.toolbox.tool = Tool::Rope;
    desk.drag(Button::Left, {220, 0}, {220, 110});
    CHECK(desk.session.world().joints.size() == 1);
}

TEST_CASE("The arrow keys move the player, or in free look the camera") {
    Desk desk;
    desk.session.toolbox.tool = Tool::Player;
    desk.drag(Button::Left, {100, 180}, {100, 180});
    REQUIRE(desk.session.world().bodies.size() == 1);
    desk.session.camera.zoom_at({100, 180}, 3);
    desk.session.hold_arrow(2, true);
    for (int tick = 0; tick < 80; ++tick) {
        desk.session.tick();
        desk.session.move_camera();
    }
    const Vec2 position = desk.session.world().player()->motion.position;
    CHECK(position.x > 110);
    CHECK(desk.session.camera.visible_cells().contains(cell_at(position)));
    desk.session.toggle_free_look();
    CHECK(desk.session.world().steering == here);
    CHECK(desk.session.move_camera());
}

TEST_CASE("The camera never stretches, and zooms about the pointer") {
    Camera camera;
    camera.frame({100, 0, 1100, 300}, {200, 100});
    CHECK(camera.pixels_per_cell() == 3);
    CHECK(camera.visible_cells() == Rect{0, 0, 200, 100});
    const Vec2 pixel{500, 100};
    const Vec2 under_pointer = camera.to_world(pixel);
    camera.zoom_at(pixel, 4);
    CHECK(length(camera.to_world(pixel) - under_pointer) < 0.01F);
}

TEST_CASE("Ticks come 60 to a second at any frame rate") {
    const int frames_per_second = GENERATE(5, 30, 60, 144);
    Pacer pacer;
    pacer.hold(0);
    int ticks = 0;
    for (int frame = 1; frame <= 10 * frames_per_second; ++frame)
        pacer.catch_up([&] { return static_cast<double>(frame) / frames_per_second; }, [&] { ++ticks; });
    CHECK(std::abs(ticks - 600) <= 1);
}

TEST_CASE("Slow ticks slow time, and still leave a frame between each two") {
    Pacer pacer;
    double clock = 1;
    for (int frame = 0; frame < 20; ++frame) {
        int ticks = 0;
        pacer.catch_up([&] { return clock; }, [&] { clock += 0.1, ++ticks; });
        CHECK(ticks == 1);
    }
}

}  // namespace scree::test
