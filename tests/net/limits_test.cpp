#include "net/greeting.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"
#include "support/lab.hpp"
#include "support/simulated_room.hpp"

namespace scree::test {
namespace {

/// A small room, with one guest who behaves.
struct GuardedRoom : SimulatedRoom {
    Visitor& friend_of_host = join("Friend");

    GuardedRoom()
        : SimulatedRoom({.size = {400, 300}},
                        std::make_shared<const Catalogue>(MaterialLibrary{{{.name = "wood"}}})) {
        run(3);
    }

    /// Sends the messages on a new connection. Returns the host's refusal, if there is one.
    std::string refusal_after(const std::vector<std::string>& messages) {
        const std::unique_ptr<platform::Link> link = connect();
        for (const std::string& message : messages) link->send(std::make_shared<const std::string>(message));
        run(3);
        CHECK(agrees(friend_of_host));
        while (const std::optional<std::string> answer = link->receive())
            if (const std::optional<std::string> cause = net::refusal_in(*answer)) return *cause;
        return link->failure().value_or("");
    }
    std::string hello() const { return net::Hello{net::own_version(), host.key(), "", "Stranger"}.text(); }
};

std::string orders_of(const Command& command, std::size_t count = 1) {
    return encode_message(message::Orders{1, 1, {count, std::make_shared<const Order>(Order{command})}});
}

}  // namespace

TEST_CASE("Only the key and the same version let a guest in") {
    GuardedRoom room;
    CHECK(room.host.key().size() * 4 >= 128);
    CHECK(room.host.key() != GuardedRoom().host.key());
    CHECK(room.refusal_after({room.hello()}).empty());
    for (const std::string& key : {std::string(), room.host.key().substr(1), room.host.key() + "0"})
        CHECK(
            mentions(room.refusal_after({net::Hello{net::own_version(), key}.text()}), "not this room's key"));

    const std::string refusal = room.refusal_after({net::Hello{"9.9", room.host.key()}.text()});
    CHECK(mentions(refusal, "you have 9.9"));
    CHECK(mentions(refusal, net::own_version()));
}

TEST_CASE("A new key keeps newcomers out, but lets those who are in rejoin") {
    GuardedRoom room;
    const std::string old_hello = room.hello();
    room.host.renew_key();
    CHECK(mentions(room.refusal_after({old_hello}), "not this room's key"));
    room.friend_of_host.line.cut();
    room.run(2 * ticks_per_second);
    CHECK(room.agrees(room.friend_of_host));
    CHECK(room.friend_of_host.guest.person() == 1);
}

TEST_CASE("A guest who breaks the rules is refused, and the room goes on") {
    GuardedRoom room;
    const auto refusal = [&](const std::string& message) {
        return room.refusal_after({room.hello(), message});
    };
    CHECK(mentions(room.refusal_after({"GET / HTTP/1.1"}), "not its greeting"));
    CHECK(room.refusal_after({std::string(2000, 'a')}) == "it was cut");
    CHECK(refusal(std::string(net::limits::longest_guest_message + 1, 'a')) == "it was cut");
    CHECK(mentions(refusal("\xff\xff\xff"), "the guest's message"));
    CHECK(mentions(refusal(encode_message(message::Check{})), "only a host"));
    CHECK(mentions(refusal(orders_of(Clear{})), "only the host"));
    CHECK(mentions(refusal(orders_of(LetGo{}, 5000)), "more commands"));
    CHECK(mentions(refusal(orders_of(Warm{{{5, 5}, 3}, 9}).substr(0, 30)), "the guest's message"));
    CHECK(room.friend_of_host.guest.worlds_received() == 1);
}

TEST_CASE("A guest can ask for only so much work at once") {
    GuardedRoom room;
    for (int stroke = 0; stroke < 100; ++stroke)
        room.friend_of_host.act(Draw{.patches = {{"wood", Rect{0, 0, 400, 300}}}});
    room.run(3);
    CHECK(room.timeline.world().person(1).last_action <= net::limits::work.most_saved / (400 * 300));
    CHECK(room.friend_of_host.guest.take_remarks().size() == 1);
    CHECK(room.agrees(room.friend_of_host));
}

TEST_CASE("A room holds sixteen guests, and silent connections keep nobody out") {
    GuardedRoom room;
    std::vector<std::unique_ptr<platform::Link>> silent(3 * net::limits::most_waiting);
    for (auto& link : silent) link = room.connect();
    const auto still_open = [&] {
        return std::ranges::count_if(silent, [](const auto& link) { return !link->failure(); });
    };
    CHECK(still_open() == net::limits::most_waiting);

    for (int guest = 1; guest < 16; ++guest) room.join();
    room.run(3);
    CHECK(room.host.connected_guests() == 16);
    CHECK(mentions(room.refusal_after({room.hello()}), "full"));
    room.settle(6 * ticks_per_second);
    CHECK(still_open() == 0);
}

TEST_CASE("A spectator changes nothing, and a guest who is removed cannot come back") {
    GuardedRoom room;
    const Draw plank{.patches = {{"wood", Rect{0, 0, 4, 4}}}};
    room.friend_of_host.act(plank);
    room.host.set_spectator(1, true);
    room.run(3);
    CHECK(count_of(room.timeline.world(), "wood") == 0);
    CHECK(mentions(room.friend_of_host.act(plank), "spectator"));

    const std::string old_key = room.host.key();
    room.host.remove(1);
    const SimulatedRoom::Visitor& again = room.join_with(old_key);
    room.run(3);
    CHECK(mentions(room.friend_of_host.guest.failure(), "removed"));
    CHECK(mentions(again.guest.failure(), "key"));
}

TEST_CASE("Names and chat are one short line, and two guests never share a name") {
    GuardedRoom room;
    SimulatedRoom::Visitor& twin = room.join("Friend");
    room.join("a\nb\x1b[2J" + std::string(100, 'c'));
    room.run(3);
    twin.guest.say("%s {} <b>\r\n\x07" + std::string(1000, 'x'));
    twin.guest.point(Point{3, 4}, "sand");
    room.run(10);

    const net::Company& company = room.friend_of_host.guest.company();
    REQUIRE(company.roster.members.size() == 3);
    CHECK(company.roster.members[1].name == "Friend 2");
    CHECK(company.chat.back().name == "Friend 2");
    CHECK(company.chat.back().text.starts_with("%s {} <b>"));
    for (const std::string& text : {company.roster.members[2].name, company.chat.back().text}) {
        CHECK(text.size() < 210);
        CHECK(text.find_first_of("\r\n\x07\x1b") == std::string::npos);
    }
    CHECK(company.cursors == std::vector<message::Cursor>{{2, Point{3, 4}, "sand"}});
}

TEST_CASE("An invitation is read as people paste it") {
    const std::string key(32, 'a');
    const auto url_in = [](const std::string& text) { return net::Invitation::parse(text).url(); };
    CHECK(url_in("Join me (http://10.0.0.2:7474/#room=" + key + ").\r\n") ==
          "http://10.0.0.2:7474/#room=" + key);
    CHECK(url_in("https://example.org/play/#room=" + key) == "https://example.org:443/play/#room=" + key);
    CHECK(url_in("http://[::1]#room=" + key) == "http://[::1]:80/#room=" + key);
    for (const auto& [text, cause] : {std::pair("http://a/", "no key"),
                                      {"file:///a#room=1", "must start"},
                                      {"http://a:99999/#room=1", "port"},
                                      {"http://:80/#room=1", "no host"}})
        CHECK(mentions(refusal_of([&, text = text] { url_in(text); }), cause));
}

}  // namespace scree::test
