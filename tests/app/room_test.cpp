#include "app/device.hpp"
#include "scree/app/events.hpp"
#include "support/process.hpp"

namespace scree::test {
namespace {

/// Lets two sessions exchange messages on the loopback address, with the host paused, until a condition holds.
bool talk_until(Session& host, Session& guest, const std::function<bool()>& condition) {
    return eventually([&] {
        host.update_room(seconds_now());
        guest.update_room(seconds_now());
        if (guest.game.is_guest()) guest.ticks.step_frame([] { return false; });
        return condition();
    });
}

/// Does the same, until the two also have one world.
bool agree_when(Desk& host, Desk& guest, const std::function<bool()>& condition) {
    return talk_until(host.session, guest.session, [&] { return condition() && guest.hash() == host.hash(); });
}

}  // namespace

TEST_CASE("A host invites by mouse or by touch, and sees who joins and what they say") {
    const Folder home;
    const Folder other_home;
    Device device(home, GENERATE(laptop, phone));
    Desk guest(other_home);
    device.session.ui.show_room = true;
    device.frames(3);
    CHECK(device.session.game.room() == nullptr);
    device.press("Open a room");
    REQUIRE(device.session.game.room() != nullptr);
    const std::string link = device.session.game.room()->link();
    CHECK(link.starts_with("http://127.0.0.1:"));

    guest.session.settings.name = "Ann##%s";
    guest.session.opener.join(link);
    REQUIRE(talk_until(device.session, guest.session, [&] { return guest.hash() == device.desk.hash(); }));
    guest.session.game.room()->say("hello %n");
    const net::Company& company = device.session.game.room()->company();
    REQUIRE(talk_until(device.session, guest.session, [&] { return company.chat.size() == 2; }));
    device.frames(3);
    CHECK(device.shows("Ann##%s: hello %n"));

    device.press("Remove");
    REQUIRE(talk_until(device.session, guest.session, [&] { return guest.session.game.room() == nullptr; }));
    CHECK(mentions(guest.session.notices.all().back().text, "removed"));
}

TEST_CASE("A guest paints and undoes, follows a rewind, and plays on alone with its own files untouched") {
    const Folder home;
    const Folder other_home;
    Desk host(home, {.size = {200, 100}, .materials = materials_with("[material.goo]\nbehavior = 'solid'")});
    Desk guest(other_home, {.size = {64, 64}});
    guest.session.catalogue_editor.copy("mine");
    Game& guests = guest.session.game;
    host.session.game.host_room(NetworkRoom::Reach::ThisComputer, "Host");
    guest.session.opener.join(host.session.game.room()->link());
    REQUIRE(agree_when(host, guest, [] { return true; }));
    CHECK(guests.catalogue().find("mine") == nullptr);
    host.run(40);
    REQUIRE(eventually([&] {
        for (Desk* desk : {&host, &guest}) desk->session.update_room(seconds_now());
        return guests.room()->guest()->ticks_behind() == 40;
    }));
    CHECK(guest.session.ticks.seconds_for_ticks() > 10 * host.session.ticks.seconds_for_ticks());

    host.session.game.act(Draw{.patches = {{"wall", Rect{0, 0, 5, 5}}}});
    guests.act(Draw{.patches = {{"goo", Rect{10, 90, 20, 100}}}});
    REQUIRE(agree_when(host, guest, [&] { return host.count("goo") == 100; }));
    host.run(10);
    guests.undo();
    REQUIRE(agree_when(host, guest, [&] { return host.count("goo") == 0; }));
    CHECK(host.count("wall") == 25);

    guests.rewind(5);
    CHECK(mentions(guest.session.notices.all().back().text, "Only the host"));
    host.session.game.travel(45);
    REQUIRE(agree_when(host, guest, [&] { return guests.world().tick == 45; }));

    host.session.game.leave_room();
    REQUIRE(talk_until(host.session, guest.session, [&] { return guests.room() == nullptr; }));
    CHECK(guest.count("goo") == 100);
    CHECK(guests.act(Draw{.patches = {{"empty", Rect{0, 0, 5, 5}}}}));
    guests.store_materials();
    const SharedCatalogue stored = MaterialSources({}, other_home.path("data")).read();
    CHECK(stored->find("goo") == nullptr);
    CHECK(stored->find("mine") != nullptr);
}

TEST_CASE("A guest's quick nudges lose nothing, and its library keeps a world that the host clears") {
    const Folder home;
    const Folder other_home;
    Desk host(home, {.size = {200, 100}, .draws = {{0, Draw{.patches = {{"wall", Rect{10, 10, 20, 20}}}}}}});
    Desk guest(other_home);
    host.session.game.host_room(NetworkRoom::Reach::ThisComputer, "Host");
    guest.session.opener.join(host.session.game.room()->link());
    REQUIRE(agree_when(host, guest, [] { return true; }));

    guest.use(ToolId::Select, guest.session.camera.to_pixel({10.5F, 10.5F}),
              guest.session.camera.to_pixel({19.5F, 19.5F}));
    for (int nudge = 0; nudge < 3; ++nudge) guest.session.editor.area.move_by({1, 0});
    REQUIRE(agree_when(host, guest,
                       [&] { return host.at({10, 10}) == "empty" && !guest.session.game.awaits_paste(); }));
    CHECK(host.count("wall") == 100);

    host.session.game.clear();
    REQUIRE(agree_when(host, guest, [&] { return guest.count("wall") == 0; }));
    guest.session.autosaver.wait();
    const std::vector<Library::Entry> entries =
        guest.session.autosaver.library().list(Library::Section::Worlds);
    REQUIRE(entries.size() == 1);
    guest.session.game.leave_room();
    guest.session.opener.open_entry(entries.front());
    CHECK(guest.count("wall") == 100);
}

}  // namespace scree::test
