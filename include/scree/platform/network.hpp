#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace scree::platform {

/// A connection that carries whole messages in order, such as a WebSocket. No method waits. Destroying it
/// closes the connection, after what has been sent.
class Link {
public:
    /// The longest message that an accepted link takes, until it is told otherwise. A longer one breaks it.
    static constexpr std::size_t longest_first_message = 1024;

    virtual ~Link() = default;

    virtual void send(std::shared_ptr<const std::string> message) = 0;
    virtual std::optional<std::string> receive() = 0;
    virtual void allow_messages_of(std::size_t bytes) = 0;
    /// Returns the bytes that have been sent, and have not yet left.
    virtual std::size_t bytes_waiting() const = 0;
    /// Returns why the connection has ended, once all of its messages have been received.
    virtual std::optional<std::string> failure() const = 0;
};

/// Where a WebSocket leads.
struct Endpoint {
    bool is_secure = false;
    std::string host;  ///< An IPv6 address has no brackets here.
    std::uint16_t port = 0;
    std::string path = "/";

    /// Returns the host and the port as a URL has them.
    std::string authority() const {
        return (host.find(':') == std::string::npos ? host : '[' + host + ']') + ':' + std::to_string(port);
    }
};

struct SiteFile {
    std::string type;  ///< such as "text/html"
    std::string bytes;
};
/// All that the page server gives out, by its exact path in a URL.
using Site = std::map<std::string, SiteFile, std::less<>>;

/// The program's sockets. Nothing listens until `listen` is called. It must outlive its links.
class Network {
public:
    /// The connections that may be open without being a link yet. A further one takes the place of the oldest.
    static constexpr std::size_t most_requests = 64;

    Network();
    ~Network();
    Network(const Network&) = delete;
    Network& operator=(const Network&) = delete;

    /// Starts to connect. The link can be sent to at once, and tells later if it has failed.
    std::unique_ptr<Link> connect(const Endpoint& endpoint, std::size_t longest_message);
    /// Listens for WebSockets and for requests for the site, on one port. A port of 0 picks a free one. Returns
    /// the port, or throws std::runtime_error. A browser cannot listen.
    std::uint16_t listen(const std::string& address, std::uint16_t port, Site site);
    /// Returns a WebSocket that has come in, or null.
    std::unique_ptr<Link> accept();

    /// Returns this computer's address on its local network. Throws std::runtime_error if it has none.
    std::string local_address();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace scree::platform
