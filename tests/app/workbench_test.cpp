#include <numbers>
#include <random>

#include "app/device.hpp"
#include "app/input/actions.hpp"

namespace scree::test {
namespace {

/// A desk at which places are given in cells.
struct Bench {
    Bench() { session.game.paused = true; }

    void use(ToolId id, Point from, Point to, ButtonChanged button = {}) {
        session.editor.toolbox.chosen = id;
        desk.drag(center_of(from) * 2, center_of(to) * 2, button);
    }
    void put(const std::string& material, const Shape& shape) {
        session.game.act(Draw{.patches = {{material, shape}}});
    }
    void put_body(const Shape& shape) {
        session.game.act(Draw{.patches = {{"wood", shape}}, .body = BodyOptions{.overlaps = true}});
    }
    void key(int code, Modifiers modifiers = {}) {
        for (const bool down : {true, false}) press_key(session, {code, down, false, modifiers}, false);
    }
    const World& world() const { return session.world(); }
    Point axle(std::size_t joint = 0) const { return world().cell_of(world().joints.at(joint).first); }

    Folder home;
    Desk desk{home};
    Session& session = desk.session;
    Editor& editor = session.editor;
};

/// Draws a stone L with a pinned plank beside it, and selects both.
void select_machine(Bench& bench) {
    bench.put("stone", Rect{20, 20, 24, 50});
    bench.put("stone", Rect{20, 46, 40, 50});
    bench.put_body(Rect{30, 22, 50, 28});
    bench.session.game.act(Join{JointKind::Pin, {32, 25}, {32, 25}});
    bench.use(ToolId::Select, {15, 15}, {54, 54});
}

}  // namespace

TEST_CASE("The right button erases just what the left one would draw") {
    const auto [id, modifiers] = GENERATE(table<ToolId, Modifiers>({{ToolId::Paint, {}},
                                                                    {ToolId::Paint, {.control = true}},
                                                                    {ToolId::Paint, {.shift = true}},
                                                                    {ToolId::Line, {}},
                                                                    {ToolId::Rectangle, {}},
                                                                    {ToolId::Ellipse, {}},
                                                                    {ToolId::Text, {}},
                                                                    {ToolId::Box, {}},
                                                                    {ToolId::Ball, {}},
                                                                    {ToolId::Plank, {}}}));
    Bench bench;
    bench.editor.brush.material = "wood";
    bench.use(id, {80, 40}, {100, 55}, {.modifiers = modifiers});
    const std::int64_t drawn = bench.desk.count("wood");
    REQUIRE(drawn > 50);
    bench.session.game.undo();
    bench.put("stone", Rect{0, 0, 200, 100});
    bench.use(id, {80, 40}, {100, 55}, {.button = Button::Right, .modifiers = modifiers});
    CHECK(bench.desk.count("stone") == 20'000 - drawn);
}

TEST_CASE("The right button with the fill tool erases one connected piece") {
    Bench bench;
    bench.put("stone", Rect{10, 10, 30, 30});
    bench.put("stone", Rect{40, 10, 50, 30});
    bench.use(ToolId::Fill, {15, 15}, {15, 15}, {Button::Right});
    CHECK(bench.desk.count("stone") == 200);
}

TEST_CASE("A selection moves with its bodies and joints, and spares what it passes over") {
    Bench bench;
    bench.put("gold", Rect{70, 20, 74, 50});
    select_machine(bench);
    const std::uint64_t before = bench.desk.hash();
    bench.use(ToolId::Select, {25, 35}, {75, 35});
    CHECK(bench.desk.at({70, 30}) == "stone");
    bench.use(ToolId::Select, {75, 35}, {125, 45});
    bench.key(GLFW_KEY_RIGHT);
    bench.key(GLFW_KEY_UP, {.shift = true});
    CHECK(bench.desk.count("gold") == 120);
    CHECK(bench.desk.count("stone") == 184);
    CHECK(bench.desk.at({121, 20}) == "stone");
    CHECK(bench.axle() == Point{133, 25});
    CHECK(bench.world().bodies.size() == 1);
    bench.key(GLFW_KEY_Z, {.control = true});
    CHECK(bench.desk.hash() == before);
    CHECK(bench.editor.clipboard.selection == Rect{15, 15, 55, 55});
}

TEST_CASE("A rope or a spring that leads out of a selection stays tied when that is moved, turned or flipped") {
    const JointKind kind = GENERATE(JointKind::Rope, JointKind::Spring);
    Bench bench;
    bench.put_body(Rect{20, 40, 40, 50});
    bench.session.game.act(Join{kind, {22, 41}, {22, 5}, usual_settings(kind)});
    const std::uint64_t before = bench.desk.hash();
    bench.use(ToolId::Select, {15, 30}, {44, 59});
    const auto ends = [&] {
        REQUIRE(bench.world().joints.size() == 1);
        const Joint& joint = bench.world().joints.front();
        REQUIRE(joint.first.on_body());
        return std::pair(bench.world().cell_of(joint.first), bench.world().cell_of(joint.second));
    };
    bench.use(ToolId::Select, {30, 45}, {80, 45});
    CHECK(ends() == std::pair(Point{72, 41}, Point{22, 5}));
    CHECK(bench.world().joints.front().length == Approx(kind == JointKind::Rope ? 61.6 : 36).margin(1));
    bench.key(GLFW_KEY_F, {.shift = true});
    CHECK(ends() == std::pair(Point{87, 41}, Point{22, 5}));
    bench.key(GLFW_KEY_R, {.shift = true});
    CHECK(ends() == std::pair(Point{83, 52}, Point{22, 5}));
    bench.key(GLFW_KEY_Z, {.control = true});
    CHECK(bench.desk.hash() == before);
}

TEST_CASE("A selection is turned, flipped, duplicated and deleted") {
    Bench bench;
    select_machine(bench);
    SECTION("turned") {
        bench.key(GLFW_KEY_R, {.shift = true});
        CHECK(bench.axle() == Point{44, 32});
        for (int turn = 0; turn < 3; ++turn) bench.key(GLFW_KEY_R, {.shift = true});
        CHECK(bench.axle() == Point{32, 25});
    }
    SECTION("flipped") {
        bench.key(GLFW_KEY_F, {.shift = true});
        CHECK(bench.axle() == Point{37, 25});
        CHECK(bench.desk.at({49, 35}) == "stone");
    }
    SECTION("duplicated") {
        bench.key(GLFW_KEY_D, {.control = true});
        CHECK(bench.desk.count("stone") == 2 * 184);
        CHECK(bench.world().joints.size() == 2);
        bench.key(GLFW_KEY_D, {.control = true});
        for (int undo = 0; undo < 2; ++undo) bench.key(GLFW_KEY_Z, {.control = true});
        CHECK(bench.editor.clipboard.selection == Rect{15, 15, 55, 55});
    }
    SECTION("deleted, and not the joint whose card was open") {
        bench.put_body(Rect{130, 22, 150, 28});
        bench.editor.clipboard.selection = {};
        bench.use(ToolId::Rope, {140, 25}, {140, 5});
        bench.use(ToolId::Rope, {140, 25}, {140, 25});
        REQUIRE(bench.editor.selection.joint != 0);
        bench.use(ToolId::Select, {15, 15}, {54, 54});
        bench.key(GLFW_KEY_DELETE);
        CHECK(bench.desk.count("stone") == 0);
        REQUIRE(bench.world().joints.size() == 1);
        CHECK(bench.world().joints.front().kind == JointKind::Rope);
    }
    bench.desk.run(2);
}

TEST_CASE("A selection takes a material and a temperature, and its bodies stay bodies") {
    Bench bench;
    select_machine(bench);
    bench.editor.area.convert("iron", std::nullopt);
    bench.editor.area.convert(std::nullopt, 300);
    CHECK(bench.desk.count("iron") == 184 + 120);
    for (const Point cell : {Point{21, 30}, {40, 25}})
        CHECK(to_celsius(bench.world().grid.get(cell).heat) == Approx(300).margin(1));
    bench.desk.run(2);
    CHECK(bench.world().joints.size() == 1);
    CHECK(bench.world().bodies.size() == 1);
}

TEST_CASE("A line that is nearly level or diagonal snaps, unless snapping is off") {
    Bench bench;
    bench.editor.brush = {.material = "stone", .radius = 0};
    bench.use(ToolId::Line, {10, 10}, {110, 14});
    bench.use(ToolId::Line, {10, 20}, {72, 78});
    bench.use(ToolId::Line, {100, 30}, {160, 50});
    bench.key(GLFW_KEY_S, {.shift = true});
    bench.use(ToolId::Line, {10, 90}, {110, 94});
    for (const Point end : {Point{110, 10}, {70, 80}, {160, 50}, {110, 94}})
        CHECK(bench.desk.at(end) == "stone");
}

TEST_CASE("A box snaps to the grid, and the readout gives its size") {
    Bench bench;
    bench.editor.guides.grid = 8;
    bench.editor.toolbox.chosen = ToolId::Rectangle;
    bench.session.pointer.move({{35, 29}});
    bench.session.pointer.click({Button::Left, true}, false);
    bench.session.pointer.move({{99, 61}});
    CHECK(bench.editor.toolbox.preview(bench.session.tool_context.for_shapes(), bench.session.pointer.cell())
              .measure == "32 × 16");
    bench.session.pointer.click({Button::Left, false}, false);
    CHECK(bench.desk.count("sand") == 32 * 16);
    CHECK(bench.desk.at({16, 16}) == "sand");
}

TEST_CASE("Mirror drawing gives a symmetric picture, in one undo step") {
    Bench bench;
    bench.editor.guides.mirror = Mirror::Both;
    bench.use(GENERATE(ToolId::Paint, ToolId::Line, ToolId::Rectangle, ToolId::Ellipse, ToolId::Text), {50, 15},
              {71, 28});
    REQUIRE(bench.desk.count("sand") > 0);
    int unmatched = 0;
    Rect{0, 0, 200, 100}.for_each([&](Point cell) {
        unmatched += bench.desk.at(cell) != bench.desk.at({199 - cell.x, cell.y}) ||
                             bench.desk.at(cell) != bench.desk.at({cell.x, 99 - cell.y})
                         ? 1
                         : 0;
    });
    CHECK(unmatched == 0);
    bench.session.game.undo();
    CHECK(bench.desk.count("sand") == 0);
}

TEST_CASE("The mirror gives a twin wheel a motor that turns the other way, and a wheel on its axis only one") {
    Bench bench;
    bench.editor.guides.mirror = Mirror::LeftRight;
    bench.use(ToolId::Ball, {40, 50}, {50, 50});
    bench.use(ToolId::Motor, {40, 50}, {40, 50});
    REQUIRE(bench.world().joints.size() == 2);
    CHECK(bench.axle(1) == Point{159, 50});
    CHECK(bench.world().joints[1].settings.speed == -bench.world().joints[0].settings.speed);
    bench.session.game.undo();
    CHECK(bench.world().joints.empty());
    bench.put_body(Circle{{100, 50}, 10});
    bench.use(ToolId::Pin, {100, 50}, {100, 50});
    CHECK(bench.world().joints.size() == 1);
}

TEST_CASE("A wide selection that is turned stays above its floor") {
    Bench bench;
    bench.put("stone", Rect{20, 70, 80, 80});
    bench.use(ToolId::Select, {20, 70}, {79, 79});
    bench.key(GLFW_KEY_R, {.shift = true});
    CHECK(bench.editor.clipboard.selection == Rect{45, 20, 55, 80});
}

TEST_CASE("A polygon is closed at its first corner, and Esc drops an open one") {
    Bench bench;
    bench.use(ToolId::Polygon, {150, 10}, {150, 10});
    bench.key(GLFW_KEY_ESCAPE);
    for (const Point corner : {Point{10, 10}, {50, 11}, {11, 51}, {11, 10}}) {
        CHECK(bench.desk.count("sand") == 0);
        bench.use(ToolId::Polygon, corner, corner);
    }
    CHECK(bench.desk.count("sand") == 41 * 42 / 2);
}

TEST_CASE("A motor that is clicked near a wheel's middle joins it to its chassis, and the car drives") {
    Bench bench;
    bench.put("stone", Rect{0, 90, 200, 100});
    bench.editor.brush.material = "wood";
    bench.use(ToolId::Box, {20, 68}, {70, 82});
    bench.editor.brush.material = "rubber";
    for (const int x : {28, 62}) {
        bench.use(ToolId::Ball, {x, 80}, {x + 9, 80});
        bench.use(ToolId::Motor, {x + 2, 78}, {x + 2, 78});
        REQUIRE_FALSE(bench.world().joints.empty());
        CHECK(bench.axle(bench.world().joints.size() - 1) == Point{x, 80});
        CHECK(bench.world().joints.back().second.on_body());
    }
    bench.session.game.paused = false;
    bench.desk.run(120);
    CHECK(bench.axle().x > 45);
}

TEST_CASE("A stroke starts on a switch without throwing it, and a wire leaves a crossing in place") {
    Bench bench;
    bench.put("switch", Rect{10, 48, 16, 54});
    bench.put("crossing", Rect{50, 48, 56, 54});
    const std::uint64_t before = bench.desk.hash();
    bench.editor.brush = {.material = "copper", .radius = 1};
    bench.use(ToolId::Paint, {13, 50}, {90, 50});
    CHECK(bench.desk.count("switch") == 36);
    CHECK(bench.desk.count("crossing") == 36);
    for (const int x : {16, 49, 56, 90}) CHECK(bench.desk.at({x, 50}) == "copper");
    bench.session.game.undo();
    CHECK(bench.desk.hash() == before);
}

TEST_CASE("A sign is typed, moved, copied and undone in any world") {
    const Folder home;
    Device device(home, laptop, {.size = {200, 100}});
    const auto signs = [&] { return device.session.world().challenge.signs; };
    device.click("Other");
    device.click("Sign");
    device.drag(device.pixel({30, 30}), device.pixel({30, 30}));
    device.type("Cold crate");
    device.drag(device.pixel({30, 30}), device.pixel({40, 50}));
    REQUIRE(signs().size() == 1);
    CHECK(signs().front().text == "Cold crate");
    CHECK(signs().front().cell == Point{40, 50});
    device.click("Select");
    device.drag(device.pixel({20, 40}), device.pixel({60, 60}));
    device.key(GLFW_KEY_D, {.control = true});
    CHECK(signs().size() == 2);
    device.key(GLFW_KEY_Z, {.control = true});
    CHECK(signs().size() == 1);
}

TEST_CASE("A steam engine takes at most 30 actions, with a hand that misses by a pixel or two", "[long]") {
    const Folder home;
    const std::uint32_t seed = GENERATE(1, 2, 3);
    Device device(home, laptop, {.size = {448, 252}, .seed = seed, .edges = Edges::Open});
    std::mt19937 hand(seed);
    int actions = 0;
    const auto aim = [&](Point cell) {
        const auto miss = [&] { return static_cast<float>(hand() % 5) - 2; };
        return device.pixel(cell) + Vec2{miss(), miss()};
    };
    const auto drag = [&](Point from, Point to, ButtonChanged button = {}) {
        ++actions;
        const Vec2 start = aim(from);
        device.drag(start, from == to ? start : aim(to), button);
    };
    const auto press = [&](int key, Modifiers modifiers = {}) {
        ++actions;
        device.key(key, modifiers);
    };
    const auto choose = [&](const char* material) {
        ++actions;
        device.key(GLFW_KEY_F, {.control = true});
        device.type(material);
        device.key(GLFW_KEY_ENTER);
        device.gui().stop_typing();  // With no window, ImGui does not see that key.
    };
    const auto box = [&](Point from, Point to) { drag(from, to, {.modifiers = {.control = true}}); };
    const auto cut = [&](Point from, Point to) {
        drag(from, to, {.button = Button::Right, .modifiers = {.control = true}});
    };

    press(GLFW_KEY_G, {.shift = true});
    choose("brick");
    box({24, 64}, {256, 240});
    cut({36, 72}, {108, 228});    // The boiler.
    cut({100, 72}, {208, 80});    // The steam pipe,
    cut({200, 72}, {208, 108});   // and its inlet.
    cut({144, 104}, {264, 128});  // The cylinder.
    cut({188, 88}, {196, 108});   // The passage from the piston's notch to the cylinder's head.
    cut({144, 88}, {196, 96});
    cut({144, 88}, {152, 108});
    cut({176, 120}, {196, 248});  // The exhaust.
    choose("water");
    box({36, 176}, {108, 228});
    choose("heater");
    box({40, 224}, {104, 228});
    choose("copper");
    press(GLFW_KEY_N);
    drag({164, 104}, {216, 128});  // The piston,
    cut({188, 104}, {208, 108});   // and its notch.
    press(GLFW_KEY_N);
    drag({336, 116}, {368, 116});  // The flywheel. A bite out of it makes it rest with the inlet open.
    cut({340, 88}, {360, 88});
    press(GLFW_KEY_N);
    drag({212, 116}, {320, 104});  // The rod.
    press(GLFW_KEY_J);
    for (const Point pin : {Point{336, 116}, {212, 116}, {320, 104}}) drag(pin, pin);
    press(GLFW_KEY_SPACE);
    CHECK(actions <= 30);

    const World& world = device.session.world();
    REQUIRE(world.bodies.size() == 3);
    REQUIRE(world.joints.size() == 3);
    float turned = 0;
    for (int tick = 0; tick < 3600; ++tick) {
        device.session.ticks.step_frame([] { return false; });
        const Body* flywheel = world.find_body(world.joints.at(0).first.body);
        REQUIRE(flywheel != nullptr);
        turned += flywheel->motion.spin;
    }
    CHECK(std::abs(turned) / (2 * std::numbers::pi) > 5);
}

}  // namespace scree::test
