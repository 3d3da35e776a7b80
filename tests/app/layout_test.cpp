// The layout's promises: every control is on the screen and large enough, and no text is cut.

#include <fmt/format.h>

#include <set>

#include "app/device.hpp"
#include "app/input/actions.hpp"

namespace scree::test {
namespace {

constexpr std::array screens{phone, scree::Screen{{650, 360}, 1, 1, true},
                             scree::Screen{{1230, 1770}, 1, 1.5F, true}, scree::Screen{{1280, 720}, 1, 1, true},
                             laptop};

/// Returns what is wrong with a control, or an empty string.
std::string fault_of(const Control& control, Device& device) {
    const Gui& gui = device.gui();
    const Rect panel = control.panel.grown(1);
    const Rect box = control.box;
    if (control.is_cut) return "is cut";
    if (control.panel.clipped_to(Rect::sized({}, device.screen().size)) != control.panel)
        return "is in a panel that leaves the screen";
    if (control.panel.empty()) return control.can_scroll ? "" : "is in a panel that is off the screen";
    if (box.left < panel.left || box.right > panel.right) return "runs off the side";
    if (!control.can_scroll && (box.top < panel.top || box.bottom > panel.bottom)) return "is out of reach";
    if (control.is_caption || !gui.is_touch_layout()) return "";
    if (static_cast<float>(std::min(box.width(), box.height())) < gui.pixels(Gui::finger_size))
        return "is too small for a finger";
    return control.panel.height() < std::min(box.height(), static_cast<int>(gui.pixels(Gui::finger_size)))
               ? "is in a slit"
               : "";
}

/// Checks all that is on the screen, and all that scrolling brings onto it.
void check_layout(Device& device, const std::string& state) {
    device.frames(4);
    std::set<std::string> faults;
    for (bool has_scrolled = true; has_scrolled;) {
        const std::vector<Control> controls = device.gui().controls();
        REQUIRE_FALSE(controls.empty());
        for (const Control& control : controls)
            if (const std::string fault = fault_of(control, device); !fault.empty())
                faults.insert(fmt::format("'{}' {} ({} x {})", control.label, fault, control.box.width(),
                                          control.box.height()));
        const auto list = std::find_if(controls.rbegin(), controls.rend(), [](const Control& each) {
            return each.can_scroll && !each.panel.empty();
        });
        if (list == controls.rend()) break;
        device.gui().scroll_at(Device::middle_of(list->panel), -static_cast<float>(list->panel.height()));
        device.frames(2);
        has_scrolled = !std::ranges::equal(controls, device.gui().controls(), {}, &Control::box, &Control::box);
    }
    const scree::Screen screen = device.screen();
    INFO(fmt::format("{}, on {} x {}{}", state, screen.size.x, screen.size.y,
                     screen.is_touched ? "" : " with a mouse"));
    CAPTURE(faults);
    CHECK(faults.empty());
}

void activate(Device& device, const std::string& label) {
    device.screen().is_touched ? device.tap({label}) : device.click(label);
}

}  // namespace

TEST_CASE("The bars, the sheets and each tool's options fit every screen") {
    const Folder home;
    Device device(home, GENERATE(from_range(screens)));
    Session& session = device.session;
    check_layout(device, "the start");
    session.ui.show_time_bar = true;
    session.ui.open_sheet(BottomSheet::Materials);
    check_layout(device, "the materials");
    session.editor.clipboard.selection = {10, 10, 40, 40};
    session.editor.guides.mirror = Mirror::Both;
    for (int id = 0; id <= static_cast<int>(ToolId::Pan); ++id) {
        session.editor.choose_tool(static_cast<ToolId>(id));
        for (const BottomSheet sheet : {BottomSheet::Closed, BottomSheet::Tools, BottomSheet::Options}) {
            session.ui.open_sheet(sheet);
            check_layout(device, std::string(tools()[id].name));
        }
    }
}

TEST_CASE("The dialogs and the side panels fit every screen") {
    const Folder home;
    Device device(home, GENERATE(from_range(screens)),
                  {.title = "A world with a rather long title", .size = {200, 300}});
    Session& session = device.session;
    session.game.act(Draw{.patches = {{"stone", Rect{10, 10, 40, 40}}}});
    for (const char* name :
         {"Menu", "Gallery", "Challenges", "New", "Open", "Stamps", "Save", "Share", "Settings", "Mods", "Help",
          "Material editor", "About the material", "Make a challenge"}) {
        action_named(name).run(session);
        check_layout(device, name);
        activate(device, "Close");
        CHECK(device.find("Close") == nullptr);
    }
    for (const Dialog dialog : {Dialog::Import, Dialog::Export, Dialog::SaveStamp, Dialog::UnsavedWork}) {
        session.ui.dialog = dialog;
        check_layout(device, fmt::format("dialog {}", static_cast<int>(dialog)));
    }
    action_named("Open").run(session);
    device.frames(4);
    activate(device, "Manage A world with a rather long title");
    check_layout(device, "a world's page in the library");
    session.ui.dialog = Dialog::None;
    REQUIRE(session.atom_log.pick(session.game.timeline(), {20, 20}));
    check_layout(device, "the atom log");
}

TEST_CASE("The question before a save is replaced fits every screen") {
    const Folder home;
    Device device(home, GENERATE(from_range(screens)));
    std::filesystem::create_directories(home.path("data"));
    home.write("data/taken.scree", "another world");
    device.key(GLFW_KEY_S, {.control = true});
    device.type("taken");
    device.key(GLFW_KEY_ENTER);
    check_layout(device, "replacing a save");
    activate(device, "Replace it");
    REQUIRE(device.session.storage.finish());
    CHECK(home.read("data/taken.scree") != "another world");
}

TEST_CASE("The cards of joints, bodies and signs fit every screen") {
    const Folder home;
    Device device(home, GENERATE(from_range(screens)));
    Session& session = device.session;
    session.game.act(Draw{.patches = {{"wood", Rect{10, 10, 40, 40}}}, .body = BodyOptions{}});
    session.game.act(SetSigns{
        {{{199, 0}, "A sign in a corner, whose words would not fit on one line of a phone's screen."}}});
    for (const JointKind kind : {JointKind::Pin, JointKind::Motor, JointKind::Rope, JointKind::Piston,
                                 JointKind::Spring, JointKind::Dynamo}) {
        JointSettings settings = usual_settings(kind);
        settings.limits = {0, 1};
        settings.breaking_load = 1000;
        REQUIRE(session.game.act(Join{kind, {20, 20}, {20, 5}, settings}));
        session.editor.selection = {.joint = session.world().joints.back().id};
        check_layout(device, std::string(name_of(kind)));
    }
    for (const Selection& selection :
         {Selection{.body = session.world().bodies.front().id}, Selection{.sign = 0}}) {
        session.editor.selection = selection;
        check_layout(device, "a body or a sign");
        CHECK(device.find("Delete") != nullptr);
    }
}

TEST_CASE("Each challenge fits every screen, and nothing covers its goals") {
    const Folder home;
    Device device(home, GENERATE(from_range(screens)));
    for (const std::string& name : builtin_scene_names(Shelf::Challenges)) {
        device.session.opener.open(challenge_named(name));
        check_layout(device, name);
        for (const Goal& goal : device.session.world().challenge.goals)
            for (const Point cell : {goal.area.corner(), goal.area.corner() + goal.area.size() - Point{1, 1}}) {
                INFO(name << " on a screen " << device.screen().size.x << " wide");
                CHECK(device.session.camera.viewport().contains(cell_at(device.pixel(cell))));
                CHECK_FALSE(device.gui().covers(device.pixel(cell)));
            }
        device.session.ui.open_sheet(BottomSheet::Materials);
        check_layout(device, name + ", with its budget");
        device.session.ui.sheet = BottomSheet::Closed;
    }
}

TEST_CASE("A challenge that is being made keeps its world in view") {
    const Folder home;
    Device device(home, GENERATE(from_range(screens)));
    Challenge draft = challenge_named("10_going_up").challenge;
    draft.is_draft = true;
    draft.goals.front().area = {10, 10, 60, 60};
    REQUIRE(device.session.game.act(draft));
    device.key(GLFW_KEY_F4);
    check_layout(device, "the challenge editor");
    const Rect view = device.session.camera.viewport();
    CHECK(view.height() > device.screen().size.y / 5);
    CHECK_FALSE(device.gui().covers(Device::middle_of(view)));
}

TEST_CASE("On a phone a joint's card does not hide the joint") {
    const Folder home;
    Device device(home, phone);
    const Point axle{100, GENERATE(40, 140, 160, 260)};
    device.session.game.act(Draw{.patches = {{"wood", Circle{axle, 20}}}, .body = BodyOptions{}});
    device.session.game.act(Join{JointKind::Motor, axle, axle, usual_settings(JointKind::Motor)});
    device.tap_at(device.pixel(axle));
    CHECK(device.find("Speed") != nullptr);
    CHECK_FALSE(device.gui().covers(device.pixel(axle)));
}

TEST_CASE("On a phone the world fills the screen, and a new world takes its shape") {
    const Folder home;
    Device device(home, GENERATE(screens[0], screens[1], screens[2]), {.size = {640, 360}});
    const Camera& camera = device.session.camera;
    const auto share_of_screen = [&] {
        const Vec2 shown = to_vec(camera.visible_pixels().size());
        const Vec2 whole = to_vec(device.screen().size);
        return shown.x * shown.y / (whole.x * whole.y);
    };
    CHECK(share_of_screen() > 0.8F);
    device.tap({"Menu", "New", "Create", "Fit the world"});
    CHECK(camera.is_fitted());
    CHECK(share_of_screen() > 0.8F);
}

TEST_CASE("The menu has every action") {
    const Folder home;
    Device device(home, phone);
    device.tap({"Menu"});
    for (const Action& action : actions())
        if (!std::string_view(action.name).empty()) CHECK(device.find(action.name) != nullptr);
}

}  // namespace scree::test
