#pragma once

#include <list>

#include "scree/game/hash.hpp"
#include "scree/net/guest.hpp"
#include "scree/net/host.hpp"

namespace scree::test {

/// A connection on a simulated network. It keeps its messages in order, as TCP does.
struct Wire {
    struct Packet {
        double arrival = 0;
        std::shared_ptr<const std::string> bytes;
    };
    /// One direction.
    struct Lane {
        std::deque<Packet> packets;
        std::size_t longest_message = SIZE_MAX;
        bool is_closed = false;
    };

    Lane to_host{.longest_message = platform::Link::longest_first_message};
    Lane to_guest;
    bool is_cut = false;  ///< A cut wire loses all that is on it.
};

/// The state of the network between one guest and the host.
struct Line {
    double now = 0;
    double delay = 0;        ///< one way, in seconds
    double split_until = 0;  ///< Until this time the network is split, and nothing gets through.
    std::shared_ptr<Wire> wire;

    void cut() const {
        if (wire) wire->is_cut = true;
    }
};

class SimulatedLink final : public platform::Link {
public:
    SimulatedLink(const Line& line, bool is_hosts)
        : line_(line),
          wire_(line.wire),
          in_(is_hosts ? wire_->to_host : wire_->to_guest),
          out_(is_hosts ? wire_->to_guest : wire_->to_host) {}
    ~SimulatedLink() override { out_.is_closed = true; }

    void send(std::shared_ptr<const std::string> message) override {
        out_.packets.push_back({line_.now + line_.delay, std::move(message)});
    }
    std::optional<std::string> receive() override {
        if (in_.packets.empty() || line_.now < std::max(in_.packets.front().arrival, line_.split_until))
            return std::nullopt;
        wire_->is_cut = wire_->is_cut || in_.packets.front().bytes->size() > in_.longest_message;
        if (wire_->is_cut) return std::nullopt;
        std::string message = *in_.packets.front().bytes;
        in_.packets.pop_front();
        return message;
    }
    void allow_messages_of(std::size_t bytes) override { in_.longest_message = bytes; }
    std::size_t bytes_waiting() const override {
        std::size_t bytes = 0;
        for (const Wire::Packet& packet : out_.packets) bytes += packet.bytes->size();
        return bytes;
    }
    std::optional<std::string> failure() const override {
        const bool has_ended = wire_->is_cut || (in_.is_closed && in_.packets.empty());
        return has_ended && line_.now >= line_.split_until ? std::optional("it was cut") : std::nullopt;
    }

private:
    const Line& line_;
    std::shared_ptr<Wire> wire_;
    Wire::Lane& in_;
    Wire::Lane& out_;
};

/// A test fixture: a host and its guests on a simulated network, with a clock of its own.
class SimulatedRoom {
public:
    struct Visitor {
        Visitor(SimulatedRoom& room, const std::string& key, const std::string& name)
            : line(room.lines_.emplace_back()),
              timeline(room.workers_, {.budget = 1}),
              guest([this, &room] { return room.connect(line); }, key, name) {}

        Line& line;
        Timeline timeline;
        net::Guest guest;
        bool is_frozen = false;

        std::string act(Command command) { return guest.give(std::move(command), Order::Role::BeginsAction); }
    };

    SimulatedRoom(Scene scene, const SharedCatalogue& materials) {
        timeline.open(std::move(scene), materials);
        timeline.keep_journal(true);
    }

    Visitor& join(const std::string& name = "") { return join_with(host.key(), name); }
    Visitor& join_with(const std::string& key, const std::string& name = "") {
        return visitors.emplace_back(*this, key, name);
    }
    /// Returns a connection to the host with no guest behind it, on which a test can send anything.
    std::unique_ptr<platform::Link> connect() { return connect(lines_.emplace_back()); }

    /// Lets some sixtieths of a second pass.
    void run(int frames) {
        for (; frames > 0; --frames) {
            now_ += 1.0 / ticks_per_second;
            for (Line& line : lines_) line.now = now_;
            if (!is_paused) timeline.tick();
            if (!has_host_gone) host.update(timeline, now_, is_paused);
            for (Visitor& visitor : visitors) {
                if (visitor.is_frozen) continue;
                visitor.guest.update(visitor.timeline, now_);
                for (; visitor.guest.take_tick(); visitor.guest.follow(visitor.timeline))
                    visitor.timeline.tick();
            }
        }
    }
    /// Pauses the world until what is on its way has arrived.
    void settle(int frames = 60) {
        const bool was_paused = std::exchange(is_paused, true);
        run(frames);
        is_paused = was_paused;
    }
    bool agrees(const Visitor& visitor) const {
        return visitor.timeline.has_world() && visitor.timeline.world().tick == timeline.world().tick &&
               hash_of(visitor.timeline.sandbox()) == hash_of(timeline.sandbox());
    }

private:
    std::unique_ptr<platform::Link> connect(Line& line) {
        line.now = now_;
        line.wire = std::make_shared<Wire>(Wire{.is_cut = has_host_gone});
        host.admit(std::make_unique<SimulatedLink>(line, true), now_);
        return std::make_unique<SimulatedLink>(line, false);
    }

    double now_ = 0;
    Workers workers_{1};
    std::list<Line> lines_;

public:
    Timeline timeline{workers_, {}};
    net::Host host{{.encodes_in_background = false}};
    std::list<Visitor> visitors;
    bool is_paused = false;
    bool has_host_gone = false;
};

}  // namespace scree::test
