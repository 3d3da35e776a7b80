#include "app/session/room.hpp"

#include "scree/base/text.hpp"

namespace scree {

NetworkRoom::NetworkRoom(Reach reach, const std::string& name) {
    endpoint_.host = reach == Reach::LocalNetwork ? network_.local_address() : "127.0.0.1";
    endpoint_.port = network_.listen(endpoint_.host, 0, net::read_site({}));
    host_ = std::make_unique<net::Host>(
        net::Host::Options{words_of(name).empty() ? "Host" : as_one_line(name, net::limits::longest_name)});
}

NetworkRoom::NetworkRoom(const net::Invitation& invitation, const std::string& name)
    : endpoint_(invitation.endpoint) {
    guest_ = std::make_unique<net::Guest>(
        [this] { return network_.connect(endpoint_, net::limits::longest_host_message); }, invitation.key,
        name);
}

void NetworkRoom::update(Timeline& timeline, double now, bool is_paused) {
    if (guest_) return guest_->update(timeline, now);
    while (auto link = network_.accept()) host_->admit(std::move(link), now);
    host_->update(timeline, now, is_paused);
}

void NetworkRoom::say_goodbye(Timeline& timeline, double now) {
    if (guest_) return guest_->leave();
    host_->close();
    host_->update(timeline, now, true);
}

}  // namespace scree
