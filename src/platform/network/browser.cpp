// The network in a browser, on the page's own WebSockets. sockets.js has the other half.

#include <emscripten.h>

#include <stdexcept>

#include "scree/platform/network.hpp"

namespace scree::platform {
namespace {

class PageLink final : public Link {
public:
    PageLink(const std::string& url, std::size_t longest_message)
        : id_(EM_ASM_INT(return Module.page.sockets.open(UTF8ToString($0), $1), url.c_str(), longest_message)) {
    }
    ~PageLink() override { EM_ASM(Module.page.sockets.close($0), id_); }

    void send(std::shared_ptr<const std::string> message) override {
        // A WebSocket refuses a view of shared memory, so the bytes are copied.
        EM_ASM(Module.page.sockets.send($0, HEAPU8.slice($1, $1 + $2)), id_, message->data(), message->size());
    }
    std::optional<std::string> receive() override {
        const int size = EM_ASM_INT(return Module.page.sockets.nextSize($0), id_);
        if (size < 0) return std::nullopt;
        std::string message(size, 0);
        EM_ASM(HEAPU8.set(Module.page.sockets.take($0), $1), id_, message.data());
        return message;
    }
    void allow_messages_of(std::size_t /*bytes*/) override {}
    std::size_t bytes_waiting() const override {
        return EM_ASM_INT(return Module.page.sockets.bytesWaiting($0), id_);
    }
    std::optional<std::string> failure() const override {
        if (EM_ASM_INT(return Module.page.sockets.hasEnded($0), id_) == 0) return std::nullopt;
        return "the connection has ended";
    }

private:
    int id_;
};

[[noreturn]] void refuse_to_host() {
    throw std::runtime_error("a browser can join a room, but only the desktop game can host one.");
}

}  // namespace

struct Network::State {};

Network::Network() = default;
Network::~Network() = default;

std::unique_ptr<Link> Network::connect(const Endpoint& endpoint, std::size_t longest_message) {
    return std::make_unique<PageLink>(
        (endpoint.is_secure ? "wss://" : "ws://") + endpoint.authority() + endpoint.path, longest_message);
}

std::uint16_t Network::listen(const std::string& /*address*/, std::uint16_t /*port*/, Site /*site*/) {
    refuse_to_host();
}

std::unique_ptr<Link> Network::accept() {
    return nullptr;
}

std::string Network::local_address() {
    refuse_to_host();
}

}  // namespace scree::platform
