// The network on the desktop, on Boost.Beast. All sockets belong to one thread, which the game never waits for.

#include <atomic>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

#include "scree/platform/network.hpp"

namespace scree::platform {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using asio::ip::tcp;
using Error = beast::error_code;
using Request = http::request<http::empty_body>;
/// Every completion handler has one type, which keeps Beast's templates from being compiled many times over.
using Handler = std::function<void(Error, std::size_t)>;

constexpr std::chrono::seconds longest_handshake{10};

/// One WebSocket. The public methods may be called from the game's thread.
class Socket : public std::enable_shared_from_this<Socket> {
public:
    Socket(tcp::socket socket, std::size_t longest_message)
        : stream_(std::move(socket)), longest_message_(longest_message) {
        // Each message is compressed with the earlier ones as its dictionary, which makes a command a few
        // bytes.
        websocket::permessage_deflate deflate;
        deflate.client_enable = deflate.server_enable = true;
        deflate.compLevel = 3;
        stream_.set_option(deflate);
        stream_.set_option(
            websocket::stream_base::timeout{longest_handshake, websocket::stream_base::none(), false});
        stream_.binary(true);
        stream_.read_message_max(longest_message);
    }

    void accept(const Request& request) {
        stream_.async_accept(request, [self = shared_from_this()](Error error) { self->open(error); });
    }

    void connect(const Endpoint& endpoint) {
        const auto resolver = std::make_shared<tcp::resolver>(stream_.get_executor());
        resolver->async_resolve(endpoint.host, std::to_string(endpoint.port),
                                [self = shared_from_this(), resolver, endpoint](
                                    Error error, const tcp::resolver::results_type& found) {
                                    error ? self->fail(error.message()) : self->connect_to(found, endpoint);
                                });
    }

    void send(std::shared_ptr<const std::string> message) {
        bytes_waiting_ += message->size();
        post([this, message = std::move(message)] {
            outbox_.push_back(message);
            write_next();
        });
    }

    std::optional<std::string> receive() {
        const std::scoped_lock lock(mutex_);
        if (inbox_.empty()) return std::nullopt;
        std::string message = std::move(inbox_.front());
        inbox_.pop_front();
        bytes_received_ -= cost_of(message);
        return message;
    }

    void allow_messages_of(std::size_t bytes) {
        post([this, bytes] { stream_.read_message_max(longest_message_ = bytes); });
    }

    std::size_t bytes_waiting() const { return bytes_waiting_; }

    std::optional<std::string> failure() const {
        const std::scoped_lock lock(mutex_);
        return inbox_.empty() ? failure_ : std::nullopt;
    }

    void close() {
        post([this] {
            is_closing_ = true;
            if (!is_open_) return fail("it was closed");
            // A peer that no longer reads would keep the socket open for ever.
            deadline_.expires_after(std::chrono::seconds(2));
            deadline_.async_wait([self = shared_from_this()](Error /*error*/) { self->fail("it was closed"); });
            write_next();
        });
    }

    void fail(const std::string& cause) {
        is_open_ = false;
        deadline_.cancel();
        Error ignored;
        stream_.next_layer().close(ignored);
        const std::scoped_lock lock(mutex_);
        if (!failure_) failure_ = cause;
    }

private:
    static std::size_t cost_of(const std::string& message) { return message.size() + sizeof(message); }

    void post(std::function<void()> work) {
        asio::post(stream_.get_executor(), [self = shared_from_this(), work = std::move(work)] { work(); });
    }

    void connect_to(const tcp::resolver::results_type& found, const Endpoint& endpoint) {
        if (is_closing_) return;
        asio::async_connect(stream_.next_layer(), found,
                            [self = shared_from_this(), endpoint](Error error, const tcp::endpoint& /*to*/) {
                                if (error) return self->fail(error.message());
                                self->stream_.async_handshake(endpoint.authority(), endpoint.path,
                                                              [self](Error refusal) { self->open(refusal); });
                            });
    }

    void open(Error error) {
        if (error) return fail(error.message());
        is_open_ = true;
        stream_.next_layer().set_option(tcp::no_delay(true), error);
        read_next();
        write_next();
    }

    void read_next() {
        stream_.async_read(buffer_, Handler([self = shared_from_this()](Error error, std::size_t /*bytes*/) {
                               if (error) return self->fail(error.message());
                               self->store_message() ? self->read_next() : self->fail("it sent too much");
                           }));
    }

    /// Returns false if the peer has sent far more than the game has taken.
    bool store_message() {
        std::string message = beast::buffers_to_string(buffer_.data());
        buffer_.clear();
        const std::scoped_lock lock(mutex_);
        bytes_received_ += cost_of(message);
        inbox_.push_back(std::move(message));
        return bytes_received_ <= 4 * longest_message_;
    }

    void write_next() {
        if (!is_open_ || is_writing_ || (outbox_.empty() && !is_closing_)) return;
        is_writing_ = true;
        if (outbox_.empty())
            return stream_.async_close(
                websocket::close_code::normal,
                [self = shared_from_this()](Error /*error*/) { self->fail("it was closed"); });
        stream_.async_write(asio::buffer(*outbox_.front()),
                            Handler([self = shared_from_this()](Error error, std::size_t /*bytes*/) {
                                self->bytes_waiting_ -= self->outbox_.front()->size();
                                self->outbox_.pop_front();
                                self->is_writing_ = false;
                                error ? self->fail(error.message()) : self->write_next();
                            }));
    }

    websocket::stream<tcp::socket> stream_;
    asio::steady_timer deadline_{stream_.get_executor()};
    beast::flat_buffer buffer_;
    std::size_t longest_message_;
    std::deque<std::shared_ptr<const std::string>> outbox_;
    bool is_open_ = false;
    bool is_writing_ = false;
    bool is_closing_ = false;

    std::atomic<std::size_t> bytes_waiting_ = 0;
    mutable std::mutex mutex_;  ///< This guards the members after it.
    std::deque<std::string> inbox_;
    std::size_t bytes_received_ = 0;
    std::optional<std::string> failure_;
};

class SocketLink final : public Link {
public:
    explicit SocketLink(std::shared_ptr<Socket> socket) : socket_(std::move(socket)) {}
    // NOLINTNEXTLINE(bugprone-exception-escape): posting work fails only for lack of memory
    ~SocketLink() override { socket_->close(); }

    void send(std::shared_ptr<const std::string> message) override { socket_->send(std::move(message)); }
    std::optional<std::string> receive() override { return socket_->receive(); }
    void allow_messages_of(std::size_t bytes) override { socket_->allow_messages_of(bytes); }
    std::size_t bytes_waiting() const override { return socket_->bytes_waiting(); }
    std::optional<std::string> failure() const override { return socket_->failure(); }

private:
    std::shared_ptr<Socket> socket_;
};

/// One HTTP request, which is answered from the site or becomes a WebSocket.
class Exchange : public std::enable_shared_from_this<Exchange> {
public:
    using Upgrade = std::function<void(tcp::socket, const Request&)>;

    Exchange(tcp::socket socket, const Site& site, Upgrade upgrade)
        : socket_(std::move(socket)), site_(site), upgrade_(std::move(upgrade)) {}

    void start() {
        close_after(longest_handshake);
        http::async_read(socket_, buffer_, request_,
                         Handler([self = shared_from_this()](Error error, std::size_t /*bytes*/) {
                             if (error) return self->close();
                             if (!websocket::is_upgrade(self->request_)) return self->answer();
                             self->deadline_.cancel();
                             self->upgrade_(std::move(self->socket_), self->request_);
                         }));
    }

    void close() {
        deadline_.cancel();
        Error ignored;
        socket_.close(ignored);
    }

private:
    void close_after(std::chrono::seconds time) {
        deadline_.expires_after(time);
        deadline_.async_wait([self = shared_from_this()](Error error) {
            if (!error) self->close();
        });
    }

    void answer() {
        static const SiteFile missing{"text/plain", "There is no such page here.\n"};
        const std::string_view target(request_.target().data(), request_.target().size());
        const auto found =
            request_.method() == http::verb::get ? site_.find(target.substr(0, target.find('?'))) : site_.end();
        const SiteFile& file = found != site_.end() ? found->second : missing;
        response_.result(found != site_.end() ? http::status::ok : http::status::not_found);
        response_.set(http::field::content_type, file.type);
        response_.set("X-Content-Type-Options", "nosniff");
        // These two let the page use threads.
        response_.set("Cross-Origin-Opener-Policy", "same-origin");
        response_.set("Cross-Origin-Embedder-Policy", "require-corp");
        response_.keep_alive(false);
        response_.body() = {file.bytes.data(), file.bytes.size()};
        response_.prepare_payload();
        close_after(std::chrono::minutes(5));
        http::async_write(
            socket_, response_,
            Handler([self = shared_from_this()](Error /*error*/, std::size_t /*bytes*/) { self->close(); }));
    }

    tcp::socket socket_;
    asio::steady_timer deadline_{socket_.get_executor()};
    const Site& site_;
    Upgrade upgrade_;
    beast::flat_buffer buffer_;
    Request request_;
    http::response<http::span_body<const char>> response_;
};

}  // namespace

struct Network::State {
    Site site;
    asio::io_context context{1};
    asio::executor_work_guard<asio::io_context::executor_type> keeps_running = asio::make_work_guard(context);
    tcp::acceptor acceptor{context};
    asio::steady_timer pause{context};
    std::deque<std::weak_ptr<Exchange>> exchanges;

    std::mutex mutex;  ///< This guards `arrivals`.
    std::deque<std::unique_ptr<Link>> arrivals;

    std::future<void> thread = std::async(std::launch::async, [this] { context.run(); });

    void accept_next() {
        acceptor.async_accept([this](Error error, tcp::socket socket) {
            if (!acceptor.is_open()) return;
            if (!error) start_exchange(std::move(socket));
            // After a failure, such as a lack of file handles, it waits a little.
            pause.expires_after(std::chrono::milliseconds(error ? 100 : 0));
            pause.async_wait([this](Error /*error*/) { accept_next(); });
        });
    }

    void start_exchange(tcp::socket socket) {
        std::erase_if(exchanges, [](const auto& each) { return each.expired(); });
        if (exchanges.size() == most_requests) {
            exchanges.front().lock()->close();
            exchanges.pop_front();
        }
        const auto exchange = std::make_shared<Exchange>(
            std::move(socket), site, [this](tcp::socket upgraded, const Request& request) {
                const auto arrival = std::make_shared<Socket>(std::move(upgraded), Link::longest_first_message);
                arrival->accept(request);
                const std::scoped_lock lock(mutex);
                arrivals.push_back(std::make_unique<SocketLink>(arrival));
                if (arrivals.size() > most_requests) arrivals.pop_front();
            });
        exchanges.push_back(exchange);
        exchange->start();
    }

    void stop_listening() {
        Error ignored;
        acceptor.close(ignored);
        for (const std::weak_ptr<Exchange>& each : exchanges)
            if (const auto exchange = each.lock()) exchange->close();
        const std::scoped_lock lock(mutex);
        arrivals.clear();
    }
};

Network::Network() : state_(std::make_unique<State>()) {}

/// The links that were closed get a moment to send their last messages.
// NOLINTNEXTLINE(bugprone-exception-escape): posting work fails only for lack of memory
Network::~Network() {
    asio::post(state_->context, [this] { state_->stop_listening(); });
    state_->keeps_running.reset();
    state_->thread.wait_for(std::chrono::seconds(1));
    state_->context.stop();
    state_->thread.wait();
}

std::unique_ptr<Link> Network::connect(const Endpoint& endpoint, std::size_t longest_message) {
    const auto socket = std::make_shared<Socket>(tcp::socket(state_->context), longest_message);
    asio::post(state_->context, [socket, endpoint] {
        endpoint.is_secure ? socket->fail("only a browser can open a link that starts with https")
                           : socket->connect(endpoint);
    });
    return std::make_unique<SocketLink>(socket);
}

std::uint16_t Network::listen(const std::string& address, std::uint16_t port, Site site) {
    try {
        tcp::acceptor acceptor(state_->context, {asio::ip::make_address(address), port});
        port = acceptor.local_endpoint().port();
        state_->site = std::move(site);
        state_->acceptor = std::move(acceptor);
    } catch (const boost::system::system_error& error) {
        throw std::runtime_error("cannot listen on " + Endpoint{.host = address, .port = port}.authority() +
                                 ": " + error.code().message() + ".");
    }
    asio::post(state_->context, [this] { state_->accept_next(); });
    return port;
}

std::unique_ptr<Link> Network::accept() {
    const std::scoped_lock lock(state_->mutex);
    if (state_->arrivals.empty()) return nullptr;
    std::unique_ptr<Link> link = std::move(state_->arrivals.front());
    state_->arrivals.pop_front();
    return link;
}

std::string Network::local_address() {
    // Connecting a datagram socket sends nothing, and only chooses a route. The address is one that is set
    // aside for examples.
    asio::ip::udp::socket probe(state_->context);
    Error error;
    probe.connect({asio::ip::make_address("192.0.2.1"), 9}, error);
    if (error) throw std::runtime_error("this computer is on no network: " + error.message() + ".");
    return probe.local_endpoint().address().to_string();
}

}  // namespace scree::platform
