#pragma once

#include "scree/net/guest.hpp"
#include "scree/net/host.hpp"

namespace scree {

/// The room that the window is in, as its host or as a guest, with its sockets.
class NetworkRoom {
public:
    /// Who can reach a room.
    enum class Reach : std::uint8_t { ThisComputer, LocalNetwork };

    /// Starts to listen. Throws std::runtime_error.
    NetworkRoom(Reach reach, const std::string& name);
    /// Starts to join.
    NetworkRoom(const net::Invitation& invitation, const std::string& name);

    // Exactly one of these two is not null.
    net::Host* host() const { return host_.get(); }
    net::Guest* guest() const { return guest_.get(); }

    PersonId person() const { return guest_ ? guest_->person() : 0; }
    const net::Company& company() const { return host_ ? host_->company() : guest_->company(); }
    /// Returns the link that invites others. Only a host has one.
    std::string link() const { return net::Invitation{endpoint_, host_->key()}.url(); }

    void update(Timeline& timeline, double now, bool is_paused);
    void say(const std::string& text) const { host_ ? host_->say(text) : guest_->say(text); }
    void point(std::optional<Point> cell, const std::string& tool) const {
        host_ ? host_->point(cell, tool) : guest_->point(cell, tool);
    }
    /// Tells the others that this window is going.
    void say_goodbye(Timeline& timeline, double now);

private:
    platform::Network network_;
    platform::Endpoint endpoint_;
    std::unique_ptr<net::Host> host_;
    std::unique_ptr<net::Guest> guest_;
};

}  // namespace scree
