#pragma once

// The messages between the host of a room and its guests. They are stored as saves are, and checked alike.

#include <variant>

#include "scree/game/recording.hpp"

namespace scree {
namespace message {

/// Somebody in the room.
struct Member {
    PersonId person = 0;
    std::string name;
    bool is_spectator = false;
    bool is_connected = true;

    friend bool operator==(const Member&, const Member&) = default;
};

/// Where somebody points, and with which tool or material.
struct Cursor {
    PersonId person = 0;
    std::optional<Point> cell;
    std::string tool;

    friend bool operator==(const Cursor&, const Cursor&) = default;
};

// Both sides send these two. The host fills in who a guest's is from.

struct Chat {
    std::string name;
    std::string text;
};

struct Cursors {
    std::vector<Cursor> all;
};

// A guest sends these.

/// A guest numbers its orders from 1, so that none is lost or repeated when it rejoins.
struct Orders {
    std::uint32_t epoch = 0;  ///< The epoch of the world that the guest had when it gave them.
    std::uint64_t first_number = 0;
    std::vector<Step> orders;
};

/// The guest has got as far as a `Check`.
struct Checked {
    std::uint64_t check = 0;
};

/// The guest asks for the world again, because it is far behind, or differed at a check.
struct Resend {
    std::optional<std::uint64_t> failed_check;
};

// The host sends these.

struct Welcome {
    PersonId person = 0;
    std::string token;  ///< The secret by which the guest gets its place back after losing the connection.
    std::uint64_t last_order = 0;
};

/// A piece of a save. The epoch goes up whenever the host's world jumps, as in a rewind.
struct SavePart {
    enum class Purpose : std::uint8_t { World, BugReport };

    Purpose purpose = Purpose::World;
    std::uint32_t epoch = 0;
    std::string bytes;
    bool is_last = false;
    int world_number = 0;  ///< This changes when the host opens another world, or clears this one.
};

/// The next commands and ticks, in the order in which everybody applies them.
struct Steps {
    std::vector<Step> steps;
};

/// The host has applied or dropped all of the guest's orders up to this one.
struct Confirmed {
    std::uint64_t last_order = 0;
};

/// The hash that the world has after the steps so far.
struct Check {
    std::uint64_t number = 0;
    std::uint64_t hash = 0;
};

struct Roster {
    std::vector<Member> members;
    bool is_paused = false;

    friend bool operator==(const Roster&, const Roster&) = default;
};

/// Tells one guest why something of theirs was not done.
struct Remark {
    std::string text;
};

/// The room has closed, with the world as the steps so far leave it. From a guest, it says that the guest is
/// leaving.
struct Closed {};

}  // namespace message

using Message =
    std::variant<message::Chat, message::Cursors, message::Orders, message::Checked, message::Resend,
                 message::Welcome, message::SavePart, message::Steps, message::Confirmed, message::Check,
                 message::Roster, message::Remark, message::Closed>;

std::string encode_message(const Message& message);

enum class Sender : std::uint8_t { Host, Guest };
/// Throws InputError. A guest may send no materials but those that `with_bare_materials` leaves.
Message decode_message(std::string_view bytes, Sender sender);

/// Returns a clip whose materials have little more than their names. It pastes as the original does into a
/// world that has those materials.
Clip with_bare_materials(Clip clip);

/// Returns the version of the format of saves and of messages.
std::uint32_t current_format();

}  // namespace scree
