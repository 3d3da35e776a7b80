// Real sockets, on the loopback address alone.

#include <arpa/inet.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "scree/net/room.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

namespace scree::test {
namespace {

/// Sends a request a byte at a time, and returns the whole answer.
std::string answer_to(const std::string& request, std::uint16_t port) {
    const int handle = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(handle >= 0);
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    const timeval patience{.tv_sec = 30};
    setsockopt(handle, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): sockets take their addresses so
    CHECK(connect(handle, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0);
    for (const char letter : request) send(handle, &letter, 1, MSG_NOSIGNAL);
    std::string answer;
    for (char letter = 0; recv(handle, &letter, 1, 0) == 1;) answer += letter;
    close(handle);
    return answer;
}

std::string link_from(const Process& server) {
    REQUIRE(eventually([&] { return server.output().ends_with('\n'); }));
    return server.output();
}

}  // namespace

TEST_CASE("The page server gives out the site's own files, and nothing else") {
    const Folder folder;
    std::filesystem::create_directory(folder.path("site"));
    folder.write("site/index.html", "the page");
    folder.write("site/scree.wasm", "the program");
    folder.write("site/own.scree", "secret");
    std::filesystem::create_symlink(folder.write("outside.txt", "secret"), folder.path("site/link.txt"));
    platform::Network network;
    const std::uint16_t port = network.listen("127.0.0.1", 0, net::read_site(folder.path("site")));
    const auto get = [&](const std::string& path) {
        return answer_to("GET " + path + " HTTP/1.1\r\n\r\n", port);
    };

    CHECK(get("/?a=b").ends_with("the page"));
    CHECK(mentions(get("/scree.wasm"), "application/wasm"));
    for (const char* path :
         {"/../outside.txt", "/%2e%2e/outside.txt", "/link.txt", "/own.scree", "//index.html"})
        CHECK(get(path).starts_with("HTTP/1.1 404"));
    CHECK(answer_to("\x01\x02 nonsense\r\n\r\n", port).empty());
    CHECK(mentions(refusal_of([&] { net::read_site(folder.path("")); }), "no web build"));
}

TEST_CASE("A WebSocket carries whole messages, and breaks at one that is too long") {
    platform::Network network;
    const std::uint16_t port = network.listen("127.0.0.1", 0, {});
    const std::unique_ptr<platform::Link> near = network.connect({.host = "127.0.0.1", .port = port}, 1 << 20);
    std::unique_ptr<platform::Link> far;
    REQUIRE(eventually([&] { return (far = network.accept()) != nullptr; }));

    const std::string long_message = std::string(500'000, 'a') + '\0' + '\xff';
    far->send(std::make_shared<const std::string>(long_message));
    std::optional<std::string> received;
    REQUIRE(eventually([&] { return (received = near->receive()).has_value(); }));
    CHECK((received == long_message));

    near->send(std::make_shared<const std::string>(long_message));
    CHECK(eventually([&] { return far->failure().has_value(); }));
    CHECK_FALSE(far->receive());
}

TEST_CASE("A server and a guest without a window end with one hash") {
    const Folder folder;
    const std::string scene = folder.write("room.toml", "size = [64, 64]");
    const std::string strokes =
        folder.write("strokes.toml", "size = [64, 64]\ndraw = [{ material = 'sand', rect = [9, 0, 5, 4] }]");
    Process server({SCREE_PROGRAM, "serve", scene, "--port", "0", "--wait-for", "1", "--report",
                    folder.path("host.json"), "--save", folder.path("room.scree"), "--ticks", "3600"});
    const std::string link = link_from(server);
    CHECK(link.starts_with("http://127.0.0.1:"));
    Process guest(
        {SCREE_PROGRAM, "join", link, "--name", "Ann", "--play", strokes, "--report", "-", "--every", "1"});
    REQUIRE(eventually([&] { return mentions(guest.output(), "sand"); }));

    CHECK(server.terminate() == 0);
    CHECK(guest.wait() == 0);
    const std::string lines = guest.output();
    const nlohmann::json hosts = nlohmann::json::parse(folder.read("host.json"));
    CHECK(nlohmann::json::parse(lines.substr(lines.rfind("\n{"))).at("hash") == hosts.at("hash"));
    CHECK(hosts.at("counts").at("sand") == 20);
    CHECK(mentions(server.errors(), "Ann has joined"));
    CHECK_FALSE(std::filesystem::exists(guest.data_path("scree")));

    Process reopened({SCREE_PROGRAM, "run", folder.path("room.scree"), "--report", "-"});
    CHECK(reopened.wait() == 0);
    CHECK(nlohmann::json::parse(reopened.output()).at("hash") == hosts.at("hash"));
}

}  // namespace scree::test
