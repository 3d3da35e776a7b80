#pragma once

#include <future>

#include "scree/net/room.hpp"

namespace scree::net {

using Bytes = std::shared_ptr<const std::string>;
/// The messages that carry one save. They are encoded on another thread.
using SaveParts = std::shared_future<std::vector<Bytes>>;

inline Bytes bytes_of(const Message& message) {
    return std::make_shared<const std::string>(encode_message(message));
}

/// A token bucket, which lets a guest use something at a steady rate, and save some of that up.
class TokenBucket {
public:
    explicit TokenBucket(limits::Rate rate) : rate_(rate), tokens_(rate.most_saved) {}

    /// Takes an amount, and returns true, if there is that much. An overdraft is as much again as can be saved.
    bool take(double amount, double now, bool may_overdraw = false) {
        tokens_ = std::min(rate_.most_saved, tokens_ + (now - std::exchange(filled_at_, now)) *
                                                           ticks_per_second * rate_.each_tick);
        if (amount > tokens_ + (may_overdraw ? rate_.most_saved : 0)) return false;
        tokens_ -= amount;
        return true;
    }

private:
    limits::Rate rate_;
    double tokens_;
    double filled_at_ = 0;
};

/// What the host keeps for one guest. It outlasts a lost connection for a while, so that the guest can rejoin.
struct Seat {
    /// How the guest's world stands to the host's.
    enum class Standing : std::uint8_t {
        NeedsWorld,
        InStep,
        /// The guest has stopped answering, and is sent no steps. It gets the world again when it has caught
        /// up.
        Stalled,
        Finished,  ///< The guest has been told that the room has closed.
    };

    message::Member member;
    std::string token;
    std::unique_ptr<Link> link;  ///< This is null while the guest is not connected.
    Standing standing = Standing::NeedsWorld;
    /// What waits to be sent, behind a save that is still being encoded.
    std::deque<std::variant<Bytes, SaveParts>> outbox;

    double last_heard = 0;
    double last_sent_world = -1e9;
    std::uint64_t last_order = 0;
    std::uint64_t confirmed_order = 0;
    std::uint64_t last_check_sent = 0;
    std::uint64_t last_check_answered = 0;
    /// Whether the guest has been told since the last check that an order was dropped.
    bool has_had_remark = false;
    /// Whether a part of the guest's present action has been dropped, and so the rest of it is too.
    bool is_dropping_action = false;

    TokenBucket commands{limits::commands};
    TokenBucket bytes{limits::bytes};
    TokenBucket work{limits::work};
    TokenBucket chat_lines{limits::chat_lines};

    bool is_waiting_for_save() const {
        return std::ranges::any_of(outbox,
                                   [](const auto& each) { return std::holds_alternative<SaveParts>(each); });
    }
    void remark(const char* text) {
        if (!std::exchange(has_had_remark, true)) send(message::Remark{text});
    }
    void send(const Message& message) { send(bytes_of(message)); }
    void send(Bytes message) {
        if (link) outbox.emplace_back(std::move(message));
    }
};

}  // namespace scree::net
