// What the host sends out. host_guests.cpp has what comes in.

#include "scree/net/host.hpp"

#include "net/seat.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/game/hash.hpp"

namespace scree::net {
namespace {

using Standing = Seat::Standing;

std::vector<Bytes> parts_of(const Recording& save, message::SavePart part) {
    // Small parts show a guest on a slow line that the host is still there.
    constexpr std::size_t part_size = 32 << 10;
    const std::string file = encode(FileKind::Save, save, {});
    std::vector<Bytes> parts;
    for (std::size_t at = 0; at < file.size(); at += part_size) {
        part.bytes = file.substr(at, part_size);
        part.is_last = at + part_size >= file.size();
        parts.push_back(bytes_of(part));
    }
    return parts;
}

}  // namespace

/// A save that is being encoded, for all the guests who need it in one update.
struct Host::Encoding {
    SaveParts parts;
};

Host::Host(Options options) : options_(std::move(options)) {
    renew_key();
}

Host::~Host() = default;

std::size_t Host::connected_guests() const {
    return std::ranges::count_if(seats_, [](const Seat& seat) { return seat.link != nullptr; });
}

void Host::update(Timeline& timeline, double now, bool is_paused) {
    now_ = now;
    // The host's own steps go first, so that a jump among them has changed the epoch before any order is looked
    // at.
    pass_on_steps(timeline);
    for (Seat& seat : seats_) listen_to(seat, timeline);
    seats_.remove_if([](const Seat& seat) { return seat.token.empty(); });
    greet_arrivals();
    // A command would cut off the future of a world that has been rewound and is paused.
    if (!is_paused && !is_closing_ && timeline.last_tick() == timeline.world().tick)
        release_absent_hands(timeline);
    pass_on_steps(timeline);

    send_worlds(timeline);
    send_check(timeline);
    send_company(is_paused);
    for (Seat& seat : seats_) {
        if (std::exchange(seat.confirmed_order, seat.last_order) != seat.last_order)
            seat.send(message::Confirmed{seat.last_order});
        if (is_closing_ && seat.standing == Standing::InStep) {
            seat.send(message::Closed{});
            seat.standing = Standing::Finished;
        }
        flush(seat);
    }
}

void Host::pass_on_steps(Timeline& timeline) {
    Timeline::Journal journal = timeline.take_journal();
    // A cleared world is sent as another world, so that the guests keep the old one first.
    const int number = timeline.world_number();
    journal.has_jumped = std::exchange(world_number_, number).value_or(number) != number || journal.has_jumped;
    epoch_ += journal.has_jumped ? 1 : 0;
    const Bytes steps = journal.has_jumped || journal.steps.empty()
                            ? nullptr
                            : bytes_of(message::Steps{std::move(journal.steps)});
    // Steps that are too long for a message, such as a vast paste, are sent as the world that they lead to.
    const bool needs_world = journal.has_jumped || (steps && steps->size() > limits::longest_host_message);
    for (Seat& seat : seats_) {
        if (seat.standing != Standing::InStep) continue;
        if (needs_world)
            seat.standing = Standing::NeedsWorld;
        else if (steps)
            seat.send(steps);
    }
}

void Host::send_worlds(Timeline& timeline) {
    // While the host holds rewind, each guest gets a world now and then, as fast as its line takes them.
    constexpr double seconds_between = 0.5;
    constexpr std::size_t most_waiting = 64 << 10;
    std::optional<Recording> save;
    Encoding encoding;
    for (Seat& seat : seats_) {
        if (!seat.link || seat.standing != Standing::NeedsWorld ||
            now_ - seat.last_sent_world < seconds_between || seat.link->bytes_waiting() > most_waiting ||
            seat.is_waiting_for_save())
            continue;
        if (!save) save = timeline.save();
        send_save(seat, *save, message::SavePart::Purpose::World, encoding);
        seat.standing = Standing::InStep;
        seat.last_sent_world = now_;
        seat.last_check_sent = seat.last_check_answered = last_check_;
    }
}

void Host::send_save(Seat& seat, const Recording& save, message::SavePart::Purpose purpose,
                     Encoding& encoding) {
    if (!encoding.parts.valid())
        encoding.parts = std::async(
            options_.encodes_in_background ? std::launch::async : std::launch::deferred, parts_of, save,
            message::SavePart{.purpose = purpose, .epoch = epoch_, .world_number = world_number_.value_or(0)});
    seat.outbox.emplace_back(encoding.parts);
}

void Host::send_check(Timeline& timeline) {
    constexpr std::size_t most_worlds_kept = 8;
    constexpr std::uint64_t most_unanswered = 30;
    // The world with which a guest is left is checked too.
    const bool is_last = is_closing_ && std::ranges::count(seats_, Standing::InStep, &Seat::standing) > 0;
    if ((now_ - last_check_time_ < 1 && !is_last) || connected_guests() == 0) return;
    last_check_time_ = now_;
    checked_worlds_.push_back(timeline.snapshot());
    if (checked_worlds_.size() > most_worlds_kept) checked_worlds_.pop_front();
    const Bytes check = bytes_of(message::Check{++last_check_, hash_of(*checked_worlds_.back())});
    for (Seat& seat : seats_) {
        seat.has_had_remark = false;
        if (seat.standing == Standing::InStep && last_check_ - seat.last_check_answered > most_unanswered)
            seat.standing = Standing::Stalled;
        if (seat.standing != Standing::InStep) continue;
        seat.send(check);
        seat.last_check_sent = last_check_;
    }
}

void Host::send_company(bool is_paused) {
    constexpr double seconds_between_cursors = 0.1;
    message::Roster roster{.is_paused = is_paused};
    if (!options_.name.empty()) roster.members.push_back({0, options_.name});
    for (const Seat& seat : seats_)
        if (!seat.token.empty()) roster.members.push_back(seat.member);
    if (std::exchange(company_.roster, roster) != roster) broadcast(roster);

    if (!have_cursors_changed_ || now_ - last_sent_cursors_ < seconds_between_cursors) return;
    have_cursors_changed_ = false;
    last_sent_cursors_ = now_;
    broadcast(message::Cursors{company_.cursors});
}

void Host::broadcast(const Message& message) {
    const Bytes bytes = bytes_of(message);
    for (Seat& seat : seats_) seat.send(bytes);
}

void Host::flush(Seat& seat) {
    for (; seat.link && !seat.outbox.empty(); seat.outbox.pop_front()) {
        if (const auto* message = std::get_if<Bytes>(&seat.outbox.front())) {
            seat.link->send(*message);
            continue;
        }
        const SaveParts parts = std::get<SaveParts>(seat.outbox.front());
        if (parts.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) return;
        try {
            for (const Bytes& part : parts.get()) seat.link->send(part);
        } catch (const std::runtime_error& error) {
            return send_away(seat, std::string("the host cannot send its world: ") + error.what());
        }
    }
    if (seat.link && seat.link->bytes_waiting() > 2 * limits::largest_save) disconnect(seat);
}

void Host::take_resend(Seat& seat, const message::Resend& resend) {
    if (seat.standing == Standing::NeedsWorld) return;
    seat.standing = Standing::NeedsWorld;
    if (!resend.failed_check) return;
    ++mismatches_;
    company_.add_line({"", "The world of " + seat.member.name + " differed, and is being sent again."});
    if (const std::uint64_t age = last_check_ - *resend.failed_check; age < checked_worlds_.size()) {
        Encoding encoding;
        send_save(seat, {.end = checked_worlds_[checked_worlds_.size() - 1 - age]},
                  message::SavePart::Purpose::BugReport, encoding);
    }
}

}  // namespace scree::net
