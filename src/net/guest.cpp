#include "scree/net/guest.hpp"

#include "net/greeting.hpp"
#include "net/seat.hpp"
#include "scree/base/text.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/file_names.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/game/hash.hpp"

namespace scree::net {
namespace {

/// The host sends a check in each second, so a line that is silent for this long is dead.
constexpr double seconds_of_silence = 10;
constexpr double seconds_between_tries = 1;
constexpr double seconds_of_trying = 15;

}  // namespace

Guest::Guest(Connect connect, std::string key, std::string name)
    : connect_(std::move(connect)), key_(std::move(key)), name_(std::move(name)) {}

void Guest::update(Timeline& timeline, double now) {
    // Time in which the guest itself stood still, as in a hidden tab, is not held against the host.
    const double absence = std::max(0.0, now - std::exchange(now_, now) - 1);
    lost_at_ += absence;
    if (has_ended()) return;
    if (!last_heard_) {
        lost_at_ = now;
        connect();
    }
    *last_heard_ = std::min(now, *last_heard_ + absence);
    try {
        receive();
    } catch (const InputError& error) {
        return fail(error.what());
    }
    if (has_ended()) return;
    watch_connection();
    send_orders();
    if (cursor_ != cursor_sent_ && now - last_sent_cursor_ >= 0.1) {
        send(message::Cursors{{cursor_sent_ = cursor_}});
        last_sent_cursor_ = now;
    }

    // A guest that is far behind, and is not gaining, skips to the present.
    constexpr int most_ticks_behind = 180;
    if (now - last_looked_ > 2) {
        last_looked_ = now;
        if (const int before = std::exchange(ticks_behind_before_, ticks_behind_);
            ticks_behind_ > most_ticks_behind && ticks_behind_ >= before && !is_told_closed_ && is_welcomed_)
            ask_for_world(std::nullopt);
    }
    follow(timeline);
}

void Guest::connect() {
    link_ = connect_();
    link_->send(std::make_shared<const std::string>(Hello{own_version(), key_, token_, name_}.text()));
    last_heard_ = last_connected_ = now_;
    save_so_far_.clear();
}

void Guest::watch_connection() {
    if (is_told_closed_) return;
    if (!link_) {
        if (now_ - last_connected_ >= seconds_between_tries) connect();
        return;
    }
    std::optional<std::string> cause = link_->failure();
    if (!cause && now_ - last_heard_.value() > seconds_of_silence) cause = "it does not answer";
    if (!cause) return;
    link_.reset();
    if (std::exchange(is_welcomed_, false)) lost_at_ = now_;
    if (token_.empty()) return fail("the host cannot be reached: " + *cause + ".");
    if (now_ - lost_at_ > seconds_of_trying) return fail("the host has gone.");
    status_ = Status::Rejoining;
}

void Guest::receive() {
    while (link_) {
        const std::optional<std::string> bytes = link_->receive();
        if (!bytes) return;
        last_heard_ = now_;
        if (const std::optional<std::string> cause = refusal_in(*bytes)) return fail(*cause);
        take_message(decode_message(*bytes, Sender::Host));
    }
}

void Guest::take_message(Message message) {
    constexpr std::size_t most_events = 1'000'000;
    if (events_.size() > most_events)
        throw InputError({"the host's message"}, "it sends more than can be followed.");
    if (const auto* welcome = std::get_if<message::Welcome>(&message)) return take_welcome(*welcome);
    if (const auto* part = std::get_if<message::SavePart>(&message)) return take_part(*part);
    if (const auto* chat = std::get_if<message::Chat>(&message)) return company_.add_line(*chat);
    if (const auto* confirmed = std::get_if<message::Confirmed>(&message))
        return void(events_.emplace_back(*confirmed));
    if (const auto* remark = std::get_if<message::Remark>(&message))
        return remarks_.assign({as_one_line(remark->text, limits::longest_chat)});
    if (auto* roster = std::get_if<message::Roster>(&message)) {
        roster->members.resize(std::min(roster->members.size(), most_people));
        for (message::Member& member : roster->members)
            member.name = as_one_line(member.name, limits::longest_name);
        company_.roster = std::move(*roster);
    } else if (auto* cursors = std::get_if<message::Cursors>(&message)) {
        cursors->all.resize(std::min(cursors->all.size(), most_people));
        for (message::Cursor& cursor : cursors->all)
            cursor.tool = as_one_line(cursor.tool, limits::longest_name);
        company_.cursors = std::move(cursors->all);
    } else if (!awaits_world_) {
        queue_in_step(message);
    }
}

/// Queues a message that only means something after a world.
void Guest::queue_in_step(const Message& message) {
    if (const auto* steps = std::get_if<message::Steps>(&message)) {
        append(events_, steps->steps);
        ticks_behind_ += static_cast<int>(std::ranges::count(steps->steps, nullptr));
    } else if (const auto* check = std::get_if<message::Check>(&message)) {
        events_.emplace_back(*check);
    } else if (std::holds_alternative<message::Closed>(message)) {
        events_.emplace_back(message::Closed{});
        is_told_closed_ = true;
    }
}

void Guest::take_welcome(const message::Welcome& welcome) {
    // In a new seat, the host cannot tell which of the old orders it has had.
    const bool is_new_seat = token_ != welcome.token;
    token_ = as_one_line(welcome.token, 64);
    if (is_new_seat) pending_.clear();
    last_order_sent_ = is_new_seat ? last_order_ : std::min(welcome.last_order, last_order_);
    events_.emplace_back(message::Confirmed{last_order_sent_});
    person_ = welcome.person;
    is_welcomed_ = awaits_world_ = true;
    cursor_sent_ = {};
}

void Guest::take_part(const message::SavePart& part) {
    save_so_far_ += part.bytes;
    if (part.epoch == 0) throw InputError({"the host's message"}, "its world has no epoch.");
    if (save_so_far_.size() > limits::largest_save)
        throw InputError({"the host's message"}, "its world is too large to be sent.");
    if (!part.is_last) return;
    std::string save = std::exchange(save_so_far_, {});
    if (part.purpose == message::SavePart::Purpose::BugReport) {
        if (bug_report_) bug_report_->hosts = std::move(save);
        return;
    }
    drop_events();
    events_.emplace_back(NewWorld{part.epoch, part.world_number, std::move(save)});
    awaits_world_ = false;
    // The ticks that have piled up behind a long download get their chance to be caught up with.
    ticks_behind_before_ = INT32_MAX;
    last_looked_ = now_;
}

void Guest::drop_events() {
    std::erase_if(events_,
                  [](const Event& event) { return !std::holds_alternative<message::Confirmed>(event); });
    ticks_behind_ = 0;
}

void Guest::ask_for_world(std::optional<std::uint64_t> failed_check) {
    drop_events();
    awaits_world_ = true;
    is_told_closed_ = false;
    send(message::Resend{failed_check});
}

void Guest::follow(Timeline& timeline) {
    while (!events_.empty() && !has_ended() && !is_tick_next()) {
        const Event event = std::move(events_.front());
        events_.pop_front();
        if (const auto* step = std::get_if<Step>(&event)) timeline.take(*step);
        if (const auto* world = std::get_if<NewWorld>(&event)) open(*world, timeline);
        if (const auto* hash = std::get_if<message::Check>(&event)) check(*hash, timeline);
        if (const auto* confirmed = std::get_if<message::Confirmed>(&event))
            while (!pending_.empty() && pending_.front().number <= confirmed->last_order) pending_.pop_front();
        if (std::holds_alternative<message::Closed>(event)) {
            status_ = Status::Closed;
            link_.reset();
        }
    }
}

bool Guest::is_tick_next() const {
    const Step* step = events_.empty() || has_ended() ? nullptr : std::get_if<Step>(&events_.front());
    return step != nullptr && *step == nullptr;
}

bool Guest::take_tick() {
    if (!is_tick_next()) return false;
    events_.pop_front();
    --ticks_behind_;
    return true;
}

void Guest::open(const NewWorld& world, Timeline& timeline) {
    try {
        const Recording save = decode(world.save, "the host's world");
        if (std::exchange(world_number_, world.number) != world.number && before_another_world)
            before_another_world();
        timeline.open(save);
    } catch (const InputError& error) {
        return fail(error.what());
    }
    epoch_ = world.epoch;
    status_ = Status::Playing;
    ++worlds_received_;
}

void Guest::check(const message::Check& check, Timeline& timeline) {
    // Each mismatch adds this much, and each match takes 1 away.
    constexpr int weight_of_mismatch = 20;
    const std::shared_ptr<const Snapshot> own = timeline.snapshot();
    if (hash_of(*own) == check.hash) {
        recent_mismatches_ = std::max(0, recent_mismatches_ - 1);
        return send(message::Checked{check.number});
    }
    recent_mismatches_ += weight_of_mismatch;
    if (recent_mismatches_ > 3 * weight_of_mismatch)
        return fail(
            "your world keeps coming out differently from the host's. You may have different builds of Scree.");
    bug_report_ = {timeline.world().tick, encode(FileKind::Save, {.end = own}, {})};
    ask_for_world(check.number);
}

std::optional<Guest::BugReport> Guest::take_bug_report() {
    // The host's half comes before the new world does.
    return awaits_world_ && !has_ended() ? std::nullopt : std::exchange(bug_report_, std::nullopt);
}

std::string Guest::give(Command command, Order::Role role) {
    constexpr std::size_t most_pending = 2048;
    if (!is_open_to_guests(command)) return "Only the host can do that.";
    if (const message::Member* own = company_.find(person_); own != nullptr && own->is_spectator)
        return "The host has made you a spectator.";
    if (!has_world() || pending_.size() >= most_pending) return "The host is not answering.";
    if (auto* paste = std::get_if<Paste>(&command))
        paste->clip = std::make_shared<const Clip>(with_bare_materials(*paste->clip));
    const auto order = std::make_shared<const Order>(Order{std::move(command), person_, role});
    const std::size_t size = encode_message(message::Orders{epoch_, 1, {order}}).size();
    if (size > limits::longest_guest_message) {
        // What has not gone yet of the same action is taken back, such as the cut before a paste.
        for (; role == Order::Role::ContinuesAction && last_order_ > last_order_sent_ && !pending_.empty();
             --last_order_) {
            role = pending_.back().order->role;
            pending_.pop_back();
        }
        return "That is more than a guest may send at once.";
    }
    pending_.push_back({++last_order_, epoch_, order, size});
    return "";
}

/// Sends the orders that have not gone yet, in as few messages as their epochs and sizes allow.
void Guest::send_orders() {
    if (!is_welcomed_) return;
    message::Orders batch;
    std::size_t size = 0;
    const auto flush = [&] {
        if (!batch.orders.empty()) send(std::exchange(batch, {}));
        size = 0;
    };
    for (const Pending& each : pending_) {
        if (each.number <= last_order_sent_) continue;
        if (each.epoch != batch.epoch || size + each.size > limits::longest_guest_message) flush();
        if (batch.orders.empty()) batch = {each.epoch, each.number};
        batch.orders.push_back(each.order);
        size += each.size;
        // Each paste has a list of materials, and a message may have only a few of those.
        if (std::holds_alternative<Paste>(each.order->command)) flush();
    }
    flush();
    last_order_sent_ = last_order_;
}

void Guest::send(const Message& message) {
    if (link_ && is_welcomed_) link_->send(bytes_of(message));
}

void Guest::fail(const std::string& cause) {
    status_ = Status::Failed;
    failure_ = cause;
    link_.reset();
}

std::string keep_bug_report(const Guest::BugReport& report, const std::filesystem::path& data_folder) {
    const std::filesystem::path folder =
        free_path(data_folder / "bug-reports", "tick " + std::to_string(report.tick), "");
    make_folder(folder, "a bug report");
    replace_file(folder / "guest.scree", report.own);
    if (!report.hosts.empty()) replace_file(folder / "host.scree", report.hosts);
    return "Your world differed from the host's, and has been sent again. Both are kept for a bug report in " +
           folder.string() + ".";
}

}  // namespace scree::net
