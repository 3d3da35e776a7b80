#pragma once

#include <functional>

#include "scree/game/timeline.hpp"
#include "scree/net/room.hpp"

namespace scree::net {

/// A guest in a room. Its timeline only follows the host's, and its own commands come back among the host's
/// steps. It rejoins by itself if the connection is lost. It has no sockets and no clock of its own.
class Guest {
public:
    enum class Status : std::uint8_t {
        Joining,
        Playing,
        Rejoining,
        Closed,  ///< The host has closed the room, and the guest has all of its steps.
        Failed,  ///< The guest was refused, or the host cannot be reached.
    };
    /// The two worlds of a check at which they differed, as the bytes of saves.
    struct BugReport {
        std::int64_t tick = 0;
        std::string own;
        std::string hosts;
    };
    using Connect = std::function<std::unique_ptr<Link>()>;

    Guest(Connect connect, std::string key, std::string name);

    /// This is called just before the timeline gets a world that is no other moment of its present one.
    std::function<void()> before_another_world;

    Status status() const { return status_; }
    bool has_ended() const { return status_ == Status::Closed || status_ == Status::Failed; }
    const std::string& failure() const { return failure_; }
    /// Whether the timeline has been given the host's world.
    bool has_world() const { return epoch_ != 0; }
    int worlds_received() const { return worlds_received_; }
    PersonId person() const { return person_; }
    const Company& company() const { return company_; }

    /// Sends and receives, and then does what `follow` does. Times are in seconds.
    void update(Timeline& timeline, double now);
    /// Applies what has come from the host, as far as the next tick.
    void follow(Timeline& timeline);
    /// Returns how many of the host's ticks are waiting.
    int ticks_behind() const { return ticks_behind_; }
    /// Returns whether a tick is next. If so, the caller must now run it on the timeline, and then call
    /// `follow`.
    bool take_tick();

    /// Sends a command to the host. Returns why it cannot, or an empty string.
    std::string give(Command command, Order::Role role);
    /// An order that the host has not yet confirmed.
    struct Pending {
        std::uint64_t number = 0;
        std::uint32_t epoch = 0;
        Step order;
        std::size_t size = 0;  ///< in bytes
    };
    const std::deque<Pending>& pending() const { return pending_; }
    void say(const std::string& text) { send(message::Chat{"", text}); }
    void point(std::optional<Point> cell, const std::string& tool) { cursor_ = {person_, cell, tool}; }
    /// Gives up the guest's seat at once, where a lost connection would keep it for a while.
    void leave() { send(message::Closed{}); }

    std::vector<std::string> take_remarks() { return std::exchange(remarks_, {}); }
    std::optional<BugReport> take_bug_report();

private:
    struct NewWorld {
        std::uint32_t epoch = 0;
        int number = 0;
        std::string save;
    };
    /// What must happen in order with the ticks.
    using Event = std::variant<Step, NewWorld, message::Confirmed, message::Check, message::Closed>;

    void connect();
    void receive();
    void take_message(Message message);
    void queue_in_step(const Message& message);
    bool is_tick_next() const;
    void open(const NewWorld& world, Timeline& timeline);
    void take_welcome(const message::Welcome& welcome);
    void take_part(const message::SavePart& part);
    void check(const message::Check& check, Timeline& timeline);
    void ask_for_world(std::optional<std::uint64_t> failed_check);
    void drop_events();
    void watch_connection();
    void send_orders();
    void send(const Message& message);
    void fail(const std::string& cause);

    Connect connect_;
    std::string key_;
    std::string name_;
    std::string token_;
    std::unique_ptr<Link> link_;
    Status status_ = Status::Joining;
    std::string failure_;
    PersonId person_ = 0;
    Company company_;
    std::vector<std::string> remarks_;

    double now_ = 0;
    std::optional<double> last_heard_;
    double last_connected_ = 0;
    double lost_at_ = 0;  ///< The time at which the guest began to join or to rejoin.
    bool is_welcomed_ = false;
    bool is_told_closed_ = false;

    std::uint32_t epoch_ = 0;
    std::optional<int> world_number_;
    int worlds_received_ = 0;
    bool awaits_world_ = true;  ///< Steps mean nothing until the next world has come.
    std::string save_so_far_;
    std::deque<Event> events_;
    int ticks_behind_ = 0;
    /// How far behind the guest was when that was last looked at, and when that was.
    int ticks_behind_before_ = 0;
    double last_looked_ = 0;
    int recent_mismatches_ = 0;
    std::optional<BugReport> bug_report_;

    std::deque<Pending> pending_;
    std::uint64_t last_order_ = 0;
    std::uint64_t last_order_sent_ = 0;
    message::Cursor cursor_;
    message::Cursor cursor_sent_;
    double last_sent_cursor_ = 0;
};

/// Writes a report into the data folder, and returns a message that says where. Throws std::runtime_error.
std::string keep_bug_report(const Guest::BugReport& report, const std::filesystem::path& data_folder);

}  // namespace scree::net
