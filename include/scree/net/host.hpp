#pragma once

#include <list>

#include "scree/game/timeline.hpp"
#include "scree/net/room.hpp"

namespace scree::net {

struct Seat;

/// The host of a room. Its timeline is the true one: it applies the guests' commands there, and passes every
/// step on. It has no sockets and no clock of its own, and never waits for a guest.
class Host {
public:
    struct Options {
        std::string name;  ///< The host's own name. It is empty for a server, which is no member of its room.
        /// Whether saves are encoded on another thread. A test turns that off, to be repeatable.
        bool encodes_in_background = true;
    };

    /// The timeline's journal must be kept from now on.
    explicit Host(Options options);
    ~Host();

    const std::string& key() const { return key_; }
    /// Makes the old invitation useless. Those who are in the room stay, and can still rejoin.
    void renew_key();
    const Company& company() const { return company_; }
    std::size_t connected_guests() const;
    /// Returns how often a guest's world has differed from the host's.
    int mismatches() const { return mismatches_; }

    /// Takes a new connection, which becomes a guest once it has shown the key. Times are in seconds.
    void admit(std::unique_ptr<Link> link, double now);
    /// Applies the commands that have come in, and sends out all that has happened. Call it often, between
    /// ticks.
    void update(Timeline& timeline, double now, bool is_paused);

    void say(const std::string& text);
    void point(std::optional<Point> cell, const std::string& tool) { note_cursor({0, cell, tool}); }
    void set_spectator(PersonId person, bool is_spectator);
    /// Sends a guest away, and renews the key so that they cannot come back.
    void remove(PersonId person);

    /// Tells the guests that the room is closed. `update` must go on until `connected_guests` is 0, for as long
    /// as it is worth waiting for them to get the last of it.
    void close() { is_closing_ = true; }

private:
    struct Arrival {
        std::unique_ptr<Link> link;
        double time = 0;
    };
    struct Encoding;

    // These are in host_guests.cpp.
    void greet_arrivals();
    std::string seat_guest(const std::string& hello, std::unique_ptr<Link>& link);
    Seat* free_seat();
    void listen_to(Seat& seat, Timeline& timeline);
    void take_message(Seat& seat, const Message& message, Timeline& timeline);
    void take_orders(Seat& seat, const message::Orders& orders, Timeline& timeline);
    void apply_order(Order order, Timeline& timeline);
    void disconnect(Seat& seat);
    void send_away(Seat& seat, const std::string& cause);
    void release_absent_hands(Timeline& timeline);
    void note_cursor(message::Cursor cursor);
    void announce(const message::Chat& line);

    void pass_on_steps(Timeline& timeline);
    void send_worlds(Timeline& timeline);
    void send_check(Timeline& timeline);
    void send_company(bool is_paused);
    void send_save(Seat& seat, const Recording& save, message::SavePart::Purpose purpose, Encoding& encoding);
    void take_resend(Seat& seat, const message::Resend& resend);
    void flush(Seat& seat);
    void broadcast(const Message& message);

    Options options_;
    std::string key_;
    double now_ = 0;
    std::uint32_t epoch_ = 1;
    std::optional<int> world_number_;
    bool is_closing_ = false;
    int mismatches_ = 0;
    std::deque<Arrival> arrivals_;
    std::list<Seat> seats_;
    std::vector<PersonId> departed_;  ///< The people whom the world has yet to forget.

    Company company_;
    bool have_cursors_changed_ = false;
    double last_sent_cursors_ = 0;
    double last_check_time_ = 0;
    std::uint64_t last_check_ = 0;
    /// The worlds of the latest checks, the newest last, for a bug report.
    std::deque<std::shared_ptr<const Snapshot>> checked_worlds_;
};

}  // namespace scree::net
