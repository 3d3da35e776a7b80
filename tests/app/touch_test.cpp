#include "app/device.hpp"

namespace scree::test {
namespace {

using TouchPhase = Device::Phase;

/// A player who has only fingers, and names places by the cells that they see.
struct Toucher {
    explicit Toucher(const std::string& title) : device(home, phone) {
        device.tap({"Menu", "Challenges", title});
        REQUIRE(device.session.world().challenge.can_be_won());
    }

    void material(const std::string& name) { device.tap({"Materials", name}); }
    void tool(const std::string& group, const std::string& name) { device.tap({"Tools", group, name}); }
    /// Drags the slider of the brush's radius to its left end, and a little way back.
    void thin_brush() {
        device.tap({"Options"});
        const Vec2 middle = device.reach("Radius");
        const auto left = static_cast<float>(device.find("Radius")->box.left);
        device.swipe(middle, {left, middle.y});
        for (float x = left; device.session.editor.brush.radius < 1 && x < middle.x; x += 4)
            device.swipe(middle, {x, middle.y});
        device.tap({"Options"});
    }
    void drag(Point from, Point to, int frames_held = 8) {
        device.swipe(device.pixel(from), device.pixel(to), frames_held);
    }
    void hold(Point cell, int frames) { drag(cell, cell, frames); }
    void box(const std::string& name, Point from, Point to) {
        material(name);
        if (device.session.editor.toolbox.chosen != ToolId::Rectangle) tool("Draw", "Rectangle");
        drag(from, to);
    }
    bool wins_within(int frames) {
        for (; frames > 0 && !device.shows("You have won"); frames -= 10) device.frames(10);
        return device.shows("You have won");
    }

    Folder home;
    Device device;
};

}  // namespace

TEST_CASE("A tap paints, and so does a slow or a quick stroke, from its very start") {
    const Folder home;
    Device device(home, phone);
    device.tap_at(device.pixel({100, 100}));
    CHECK(device.desk.count("sand") == 97);
    device.swipe(device.pixel({40, 150}), device.pixel({160, 150}), 0);
    device.swipe(device.pixel({40, 200}), device.pixel({50, 200}), 30);
    for (const Point cell : {Point{36, 150}, {100, 150}, {164, 150}, {36, 200}, {54, 200}})
        CHECK(device.desk.at(cell) == "sand");
}

TEST_CASE("A pinch zooms and leaves no blot, though its second finger lands late") {
    const Folder home;
    Device device(home, phone);
    const float zoom = device.session.camera.pixels_per_cell();
    device.finger(TouchPhase::Down, {300, 600});
    device.frames(GENERATE(0, 9, 16));
    device.finger(TouchPhase::Moved, {290, 600});
    device.finger(TouchPhase::Down, {390, 600}, 1);
    device.finger(TouchPhase::Moved, {490, 600}, 1);
    device.frames(30);
    device.finger(TouchPhase::Up, {490, 600}, 1);
    device.finger(TouchPhase::Moved, {200, 500});
    device.frames(30);
    device.finger(TouchPhase::Up, {200, 500});
    CHECK(device.desk.count("sand") == 0);
    CHECK(device.session.camera.pixels_per_cell() == Approx(2 * zoom));
}

TEST_CASE("A tooltip shows under a resting finger, and goes when the finger lifts") {
    const Folder home;
    Device device(home, phone);
    const auto has_tooltip = [&] {
        return std::ranges::any_of(device.gui().controls(),
                                   [](const Control& each) { return each.is_caption && each.label == "Menu"; });
    };
    const Vec2 button = device.reach("Menu");
    device.finger(TouchPhase::Down, button);
    device.frames(10);
    CHECK_FALSE(has_tooltip());
    device.frames(30);
    CHECK(has_tooltip());
    device.finger(TouchPhase::Up, button);
    device.frames(3);
    CHECK_FALSE(has_tooltip());
    CHECK(device.session.ui.dialog == Dialog::None);
}

TEST_CASE("The tap that puts a sheet away does not paint") {
    const Folder home;
    Device device(home, phone);
    device.tap({"Materials"});
    device.tap_at({360, 200});
    CHECK(device.session.ui.sheet == BottomSheet::Closed);
    CHECK(device.desk.count("sand") == 0);
}

TEST_CASE("A finger that rests on a card and then drags scrolls the gallery") {
    const Folder home;
    Device device(home, phone);
    device.tap({"Menu", "Challenges"});
    const Vec2 card = device.reach("Glassworks");
    device.finger(TouchPhase::Down, card);
    device.frames(GENERATE(1, 20, 60));
    for (int step = 1; step <= 4; ++step)
        device.finger(TouchPhase::Moved, card - Vec2{0, 50} * static_cast<float>(step));
    device.frames(10);
    device.finger(TouchPhase::Up, card - Vec2{0, 200});
    device.frames(5);
    REQUIRE(device.session.ui.dialog == Dialog::Challenges);
    CHECK(device.reach("Glassworks").y == Approx(card.y - 200));
}

TEST_CASE("A page's text replaces all that a field held") {
    const Folder home;
    Device device(home, phone);
    device.tap({"Materials", "Search"});
    for (const std::string words : {"wood", "iron", "", "żelazo"}) {
        device.gui().set_text(words);
        device.frames(2);
        REQUIRE(device.gui().is_typing());
        CHECK(device.gui().text_entry().value_or(TextEntry{}).text == words);
        if (words == "iron") CHECK(device.find("cast iron") != nullptr);
    }
}

TEST_CASE("A finger erases in a tool's shape, and moves a selection with the pad") {
    const Folder home;
    Device device(home, phone);
    device.tap({"Materials", "stone", "Tools", "Rectangle"});
    device.swipe(device.pixel({50, 100}), device.pixel({99, 149}));
    device.tap({"Erase"});
    device.swipe(device.pixel({50, 100}), device.pixel({99, 109}));
    CHECK(device.desk.count("stone") == 2000);
    device.tap({"Tools", "Other", "Select"});
    device.swipe(device.pixel({40, 90}), device.pixel({110, 160}));
    device.tap({"Right", "Right", "Up"});
    CHECK(device.desk.at({101, 109}) == "stone");
    CHECK(device.desk.at({51, 120}) == "empty");
    device.tap({"Delete the selected"});
    CHECK(device.desk.count("stone") == 0);
}

TEST_CASE("The pad drives a keyed machine while another finger paints") {
    const Folder home;
    Device device(home, phone);
    Game& game = device.session.game;
    game.act(Draw{.patches = {{"wood", Circle{{100, 100}, 20}}}, .body = BodyOptions{}});
    JointSettings settings = usual_settings(JointKind::Motor);
    settings.keys = Keys::LeftRight;
    game.act(Join{JointKind::Motor, {100, 100}, {100, 100}, settings});
    device.tap({"Pause or play"});
    const auto angle = [&] { return std::abs(game.world().bodies.front().motion.angle); };
    CHECK(angle() < 0.01F);
    device.finger(TouchPhase::Down, device.reach("Right"), 1);
    device.tap_at(device.pixel({40, 200}));
    device.finger(TouchPhase::Up, {}, 1);
    CHECK(angle() > 0.1F);
    CHECK(device.desk.count("sand") > 0);
    CHECK(device.session.ui.pad_keys.empty());
}

TEST_CASE("A challenge that is lost says so while paused, and Retry starts it again") {
    Toucher player("Crossed wires");
    Device& device = player.device;
    player.box("copper", {44, 96}, {160, 104});
    device.frames(120);
    device.tap({"Pause or play"});
    device.frames(30);
    CHECK(device.shows("cannot be won"));
    device.tap({"Retry"});
    CHECK_FALSE(device.shows("cannot be won"));
    CHECK(device.shows("tnt: 360 of 360"));
}

TEST_CASE("Every lesson can be won by touch alone on a phone", "[long]") {
    using Solution = std::pair<const char*, void (*)(Toucher&)>;
    const auto solutions = std::to_array<Solution>({
        {"First stroke", [](Toucher& player) { player.hold({160, 80}, 400); }},
        {"Aqueduct",
         [](Toucher& player) {
             player.tool("Draw", "Line");
             player.drag({58, 84}, {240, 122});
         }},
        {"Thaw", [](Toucher& player) { player.box("heater", {152, 124}, {198, 126}); }},
        {"Glassworks",
         [](Toucher& player) {
             player.device.tap({"Pause or play"});
             player.box("sand", {120, 160}, {199, 167});
             player.box("thermite", {120, 148}, {199, 157});
             player.device.tap({"Pause or play"});
             player.box("fire", {124, 160}, {196, 167});
             player.device.frames(800);
             player.box("water", {130, 100}, {190, 128});
         }},
        {"Rising tide",
         [](Toucher& player) {
             for (int pour = 0; pour < 3; ++pour) player.box("mercury", {148, 40}, {171, 69});
         }},
        {"Demolition",
         [](Toucher& player) {
             player.box("tnt", {104, 166}, {109, 179});
             player.box("tnt", {115, 170}, {122, 178});
             player.box("fuse", {70, 177}, {103, 179});
             player.box("fire", {68, 170}, {76, 176});
         }},
        {"Glass floor",
         [](Toucher& player) {
             player.tool("Bodies", "Ball");
             player.drag({160, 12}, {170, 12});
         }},
        {"Crossed wires",
         [](Toucher& player) {
             player.box("crossing", {154, 93}, {165, 106});
             player.material("copper");
             player.tool("Draw", "Line");
             player.thin_brush();
             player.drag({44, 100}, {248, 101});
         }},
        {"Contrary",
         [](Toucher& player) {
             player.box("outlet", {138, 98}, {144, 105});
             player.box("not gate", {144, 96}, {154, 108});
         }},
        {"Going up",
         [](Toucher& player) {
             player.tool("Joints", "Piston");
             player.drag({160, 185}, {162, 76});
         }},
        {"The way across",
         [](Toucher& player) {
             player.box("stone", {100, 150}, {219, 153});
             const Vec2 key = player.device.reach("Right");
             player.device.swipe(key, key, 250);
         }},
        {"Full steam",
         [](Toucher& player) {
             player.box("water", {36, 176}, {107, 223});
             player.box("heater", {52, 225}, {91, 225});
         }},
    });
    // A lesson has goals, where a puzzle is judged by its script alone.
    const auto is_lesson = [](const std::string& name) {
        return !challenge_named(name).challenge.goals.empty();
    };
    CHECK(std::ssize(solutions) == std::ranges::count_if(builtin_scene_names(Shelf::Challenges), is_lesson));
    for (const auto& [title, solve] : solutions) {
        INFO(title);
        Toucher player(title);
        solve(player);
        CHECK(player.wins_within(6000));
    }
}

TEST_CASE("A puzzle is built and started by touch alone on a phone", "[long]") {
    Toucher player("Sleepwalkers");
    player.box("brick", {88, 71}, {104, 71});
    player.box("brick", {130, 80}, {130, 91});
    player.box("brick", {86, 112}, {104, 112});
    CHECK(player.device.session.world().challenge.script.score.value().amount == 17 + 12 + 19);
    player.device.tap_at(player.device.pixel({10, 60}));
    CHECK(player.device.session.world().challenge.script.message == "0 of 10 are home.");
    CHECK(player.wins_within(6000));
}

}  // namespace scree::test
