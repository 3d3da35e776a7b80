#pragma once

// What the host of a room and its guests have in common. docs/rooms.md describes rooms and their limits.

#include <deque>

#include "scree/files/saves/messages.hpp"
#include "scree/platform/network.hpp"

namespace scree::net {

using platform::Link;

namespace limits {

inline constexpr std::size_t most_guests = most_people - 1;
/// The connections that have not yet shown a key. A further one takes the place of the oldest.
inline constexpr std::size_t most_waiting = 16;
inline constexpr double seconds_to_show_key = 5;
inline constexpr std::size_t longest_name = 24;   ///< in characters
inline constexpr std::size_t longest_chat = 200;  ///< in characters

inline constexpr std::size_t longest_guest_message = std::size_t{4} << 20;
inline constexpr std::size_t longest_host_message = std::size_t{64} << 20;
inline constexpr std::size_t largest_save = std::size_t{256} << 20;

/// How much of something a guest may use: so much in each sixtieth of a second, of which some can be saved up.
struct Rate {
    double each_tick = 0;
    double most_saved = 0;
};
inline constexpr Rate commands{64, 4096};
inline constexpr Rate bytes{8192, 16 << 20};
inline constexpr Rate work{60'000, 3'000'000};  ///< as `work_of` counts it
inline constexpr Rate chat_lines{1.0 / 60, 10};

}  // namespace limits

/// What a link to a room holds.
struct Invitation {
    platform::Endpoint endpoint;
    std::string key;

    /// Returns whether a text has the look of an invitation, even of a damaged one.
    static bool is_in(std::string_view text);
    /// Throws InputError.
    static Invitation parse(std::string_view text);
    std::string url() const;
};

/// What everybody in a room sees of the others. All of its text is safe to show.
struct Company {
    message::Roster roster;
    std::vector<message::Cursor> cursors;
    /// The latest lines, the newest last. A line with no name is the room's own, such as who has joined.
    std::deque<message::Chat> chat;
    std::uint64_t lines_in_all = 0;

    void add_line(const message::Chat& line);
    const message::Member* find(PersonId person) const;
};

/// Whether a guest may give this kind of command. Those that change the whole world are the host's.
bool is_open_to_guests(const Command& command);

/// Returns the files of the web build in a folder. If the path is empty, they are looked for where an
/// installation has them, and without them the site is one page that says how to join from the desktop game.
platform::Site read_site(const std::filesystem::path& folder);

}  // namespace scree::net
