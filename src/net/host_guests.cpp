// How the host lets guests in, and what it does with their messages. host.cpp has what goes out.

#include <fmt/format.h>

#include <random>

#include "net/greeting.hpp"
#include "net/seat.hpp"
#include "scree/base/text.hpp"
#include "scree/net/host.hpp"

namespace scree::net {
namespace {

/// A guest that has been silent for this long is disconnected, and one that has been away as long loses its
/// seat.
constexpr double seconds_of_patience = 60;

/// Returns 128 bits from the system's source of secrets.
std::string new_secret() {
    std::random_device source;
    std::string secret;
    for (int word = 0; word < 4; ++word) secret += fmt::format("{:08x}", std::uint32_t{source()});
    return secret;
}

/// Compares in a time that does not tell how much of a guess was right.
bool is_secret(std::string_view guess, std::string_view secret) {
    unsigned differences = guess.size() == secret.size() ? 0 : 1;
    for (std::size_t index = 0; index < std::min(guess.size(), secret.size()); ++index)
        differences |= static_cast<unsigned char>(guess[index] ^ secret[index]);
    return differences == 0;
}

/// Returns why a guest's order is dropped, or null. An order that is not dropped is charged for its work.
const char* objection_to(const Order& order, Seat& seat, const Timeline& timeline, double now) {
    if (seat.member.is_spectator) return "The host has made you a spectator.";
    // A command would cut off the future that the host may want to go back to.
    if (timeline.last_tick() != timeline.world().tick) return "The host is looking back in time.";
    // An action that has begun may overdraw, so that a move does not stop between its cut and its paste.
    const auto work = static_cast<double>(work_of(order.command, timeline.world()));
    return seat.work.take(work, now, order.role == Order::Role::ContinuesAction)
               ? nullptr
               : "That is more than a guest may change at once.";
}

}  // namespace

void Host::renew_key() {
    key_ = new_secret();
}

void Host::admit(std::unique_ptr<Link> link, double now) {
    now_ = now;
    arrivals_.push_back({std::move(link), now});
    if (arrivals_.size() <= limits::most_waiting) return;
    greet_arrivals();
    if (arrivals_.size() > limits::most_waiting) arrivals_.pop_front();
}

void Host::greet_arrivals() {
    for (auto& [link, time] : arrivals_) {
        if (const std::optional<std::string> hello = link->receive()) {
            if (const std::string refusal = seat_guest(*hello, link); !refusal.empty())
                link->send(std::make_shared<const std::string>(refusal_text(refusal)));
            link.reset();
        } else if (link->failure() || now_ - time > limits::seconds_to_show_key) {
            link.reset();
        }
    }
    std::erase_if(arrivals_, [](const Arrival& arrival) { return !arrival.link; });
}

/// Gives the link a seat, or returns why not.
std::string Host::seat_guest(const std::string& hello, std::unique_ptr<Link>& link) {
    const std::optional<Hello> guest = Hello::parse(hello);
    if (!guest) return "this is a room of Scree's, and that was not its greeting.";
    const auto known = std::ranges::find_if(
        seats_, [&](const Seat& seat) { return !seat.token.empty() && is_secret(guest->token, seat.token); });
    if (known == seats_.end() && !is_secret(guest->key, key_))
        return "that is not this room's key. Ask the host for the link again.";
    if (guest->version != own_version())
        return fmt::format("the host has Scree {}, and you have {}. Both need the same.", own_version(),
                           guest->version);
    if (is_closing_ && known == seats_.end()) return "the room has closed.";
    Seat* seat = known != seats_.end() ? &*known : free_seat();
    if (seat == nullptr) return fmt::format("the room is full. It holds {} guests.", limits::most_guests);

    if (known == seats_.end()) {
        seat->token = new_secret();
        seat->member.name =
            words_of(guest->name).empty() ? fmt::format("Guest {}", seat->member.person) : guest->name;
        const auto has_name = [&](const Seat& other) {
            return &other != seat && other.member.name == seat->member.name;
        };
        if (seat->member.name == options_.name || std::ranges::any_of(seats_, has_name))
            seat->member.name = fmt::format("{} {}", abridged(seat->member.name, limits::longest_name - 4),
                                            seat->member.person);
    }
    disconnect(*seat);
    link->allow_messages_of(limits::longest_guest_message);
    seat->link = std::move(link);
    seat->member.is_connected = true;
    seat->last_heard = now_;
    seat->send(message::Welcome{seat->member.person, seat->token, seat->last_order});
    seat->send(company_.roster);
    have_cursors_changed_ = true;
    if (known == seats_.end()) announce({"", seat->member.name + " has joined."});
    return "";
}

/// Returns a new seat. If all are taken, it replaces that of the guest who has been away longest, if any is.
Seat* Host::free_seat() {
    const auto is_empty = [](const Seat& seat) { return seat.token.empty(); };
    seats_.remove_if(is_empty);
    if (seats_.size() == limits::most_guests) {
        Seat& oldest = *std::ranges::min_element(
            seats_, {}, [](const Seat& seat) { return std::pair(seat.link != nullptr, seat.last_heard); });
        if (oldest.link) return nullptr;
        send_away(oldest, "");
        seats_.remove_if(is_empty);
    }
    PersonId person = 1;
    while (std::ranges::any_of(seats_, [&](const Seat& seat) { return seat.member.person == person; }))
        ++person;
    // The world may come from a save in which somebody else had this number.
    departed_.push_back(person);
    return &seats_.emplace_back(Seat{.member = {person}});
}

void Host::disconnect(Seat& seat) {
    seat.link.reset();
    seat.outbox.clear();
    seat.member.is_connected = false;
    seat.standing = Seat::Standing::NeedsWorld;
    note_cursor({seat.member.person});
}

/// Frees a seat for good. It is marked by having no token, and is removed when no loop is going through the
/// seats.
void Host::send_away(Seat& seat, const std::string& cause) {
    if (seat.link) seat.link->send(std::make_shared<const std::string>(refusal_text(cause)));
    disconnect(seat);
    seat.token.clear();
    departed_.push_back(seat.member.person);
    announce({"", seat.member.name + " has left."});
}

void Host::remove(PersonId person) {
    for (Seat& seat : seats_)
        if (seat.member.person == person && !seat.token.empty()) send_away(seat, "the host has removed you.");
    renew_key();
}

void Host::set_spectator(PersonId person, bool is_spectator) {
    for (Seat& seat : seats_)
        if (seat.member.person == person) seat.member.is_spectator = is_spectator;
}

void Host::listen_to(Seat& seat, Timeline& timeline) {
    // Each message counts for some bytes of its own, so that a flood of tiny ones is limited too.
    constexpr double cost_of_message = 200;
    while (seat.link) {
        const std::optional<std::string> bytes = seat.link->receive();
        if (!bytes) break;
        seat.last_heard = now_;
        if (!seat.bytes.take(static_cast<double>(bytes->size()) + cost_of_message, now_))
            return send_away(seat, "you sent more than a guest may.");
        try {
            take_message(seat, decode_message(*bytes, Sender::Guest), timeline);
        } catch (const InputError& error) {
            return send_away(seat, error.what());
        }
    }
    const bool is_overdue = now_ - seat.last_heard > seconds_of_patience;
    if (seat.link && (seat.link->failure() || is_overdue)) {
        disconnect(seat);
        seat.last_heard = now_;
    } else if (!seat.link && is_overdue && !seat.token.empty()) {
        send_away(seat, "");
    }
}

void Host::take_message(Seat& seat, const Message& message, Timeline& timeline) {
    if (const auto* orders = std::get_if<message::Orders>(&message))
        return take_orders(seat, *orders, timeline);
    if (const auto* resend = std::get_if<message::Resend>(&message)) return take_resend(seat, *resend);
    if (const auto* checked = std::get_if<message::Checked>(&message)) {
        seat.last_check_answered = std::clamp(checked->check, seat.last_check_answered, seat.last_check_sent);
        if (seat.standing == Seat::Standing::Stalled && checked->check == seat.last_check_sent)
            seat.standing = Seat::Standing::NeedsWorld;
    } else if (const auto* chat = std::get_if<message::Chat>(&message)) {
        seat.chat_lines.take(1, now_) ? announce({seat.member.name, chat->text})
                                      : seat.remark("You are chatting too fast.");
    } else if (const auto* cursors = std::get_if<message::Cursors>(&message);
               cursors != nullptr && cursors->all.size() == 1) {
        note_cursor({seat.member.person, cursors->all.front().cell, cursors->all.front().tool});
    } else if (std::holds_alternative<message::Closed>(message)) {
        send_away(seat, "you have left.");
    } else {
        throw InputError({"the guest's message"}, "only a host may send that.");
    }
}

void Host::take_orders(Seat& seat, const message::Orders& orders, Timeline& timeline) {
    for (std::uint64_t number = orders.first_number; const Step& order : orders.orders) {
        // An order that came twice, around a lost connection, counts once.
        if (number++ <= seat.last_order) continue;
        seat.last_order = number - 1;
        if (!seat.commands.take(1, now_))
            throw InputError({"the guest's message"}, "you sent more commands than a guest may.");
        if (!is_open_to_guests(order->command))
            throw InputError({"the guest's message"}, "only the host may give that command.");
        if (orders.epoch != epoch_ || is_closing_) continue;
        if (order->role == Order::Role::ContinuesAction && seat.is_dropping_action) continue;
        const char* objection = objection_to(*order, seat, timeline, now_);
        if (order->role != Order::Role::Unrecorded) seat.is_dropping_action = objection != nullptr;
        objection != nullptr ? seat.remark(objection)
                             : apply_order({order->command, seat.member.person, order->role}, timeline);
    }
}

void Host::apply_order(Order order, Timeline& timeline) {
    // The seat may be new, and its last holder's player and undo must not pass to this guest.
    if (std::erase(departed_, order.person) > 0) timeline.obey({Leave{}, order.person});
    timeline.obey(std::move(order));
}

/// Lets go of the bodies and the keys of those who cannot do it themselves.
void Host::release_absent_hands(Timeline& timeline) {
    const auto give = [&](PersonId person, Command command) { timeline.obey({std::move(command), person}); };
    for (const PersonId person : std::exchange(departed_, {}))
        if (person < timeline.world().people.size()) give(person, Leave{});
    const auto count = static_cast<PersonId>(timeline.world().people.size());
    for (PersonId person = options_.name.empty() ? 0 : 1; person < count; ++person) {
        const message::Member* member = company_.find(person);
        if (member != nullptr && member->is_connected && !member->is_spectator) continue;
        if (timeline.world().people[person].grip) give(person, LetGo{});
        // A server leaves the keys of person 0 to the scene's own draws.
        if (person > 0 && timeline.world().people[person].steering != Steering{}) give(person, Steering{});
    }
}

void Host::note_cursor(message::Cursor cursor) {
    cursor.tool = as_one_line(cursor.tool, limits::longest_name);
    if (std::ranges::count(company_.cursors, cursor) > 0) return;
    const std::size_t erased = std::erase_if(
        company_.cursors, [&](const message::Cursor& each) { return each.person == cursor.person; });
    have_cursors_changed_ = have_cursors_changed_ || erased > 0 || cursor.cell;
    if (cursor.cell) company_.cursors.push_back(std::move(cursor));
}

void Host::say(const std::string& text) {
    announce({options_.name, text});
}

void Host::announce(const message::Chat& line) {
    company_.add_line(line);
    broadcast(company_.chat.back());
}

}  // namespace scree::net
