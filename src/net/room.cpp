#include "scree/net/room.hpp"

#include <fmt/format.h>

#include <charconv>

#include "scree/base/text.hpp"
#include "scree/files/disk.hpp"
#include "scree/platform/system.hpp"

namespace scree::net {
namespace {

/// The key is in the fragment, which a browser keeps out of its requests and so out of a proxy's log.
constexpr std::string_view key_marker = "#room=";

[[noreturn]] void refuse_invitation(const std::string& cause) {
    throw InputError({"the invitation"}, cause + " Copy the whole link again.");
}

/// Reads the host and the port of a URL, such as "example.org:80" or "[::1]".
void read_authority(std::string_view authority, platform::Endpoint& endpoint) {
    const std::size_t colon = authority.rfind(':');
    const bool has_port = colon != std::string_view::npos && !authority.ends_with(']');
    endpoint.port = endpoint.is_secure ? 443 : 80;
    if (has_port) {
        const char* end = authority.data() + authority.size();
        const auto [stop, error] = std::from_chars(authority.data() + colon + 1, end, endpoint.port);
        if (error != std::errc() || stop != end || endpoint.port == 0)
            refuse_invitation("its port is not a number from 1 to 65535.");
        authority = authority.substr(0, colon);
    }
    if (authority.starts_with('[') && authority.ends_with(']'))
        authority = authority.substr(1, authority.size() - 2);
    if (authority.empty()) refuse_invitation("it names no host.");
    endpoint.host = authority;
}

std::filesystem::path installed_site() {
    const std::filesystem::path program = platform::program_folder();
    for (const std::filesystem::path& folder :
         {program / "web", program / "../share/scree/web", program / "../dist/web"})
        if (std::error_code ignored; is_regular_file(folder / "scree.wasm", ignored)) return folder;
    return {};
}

}  // namespace

bool Invitation::is_in(std::string_view text) {
    return text.find(key_marker) != std::string_view::npos;
}

Invitation Invitation::parse(std::string_view text) {
    const std::size_t marker = text.find(key_marker);
    if (marker == std::string_view::npos) refuse_invitation("it has no key.");
    // A link may have come with words or brackets around it.
    const std::size_t start = text.find_last_of(" \t\r\n<(\"'", marker) + 1;
    std::string_view address = text.substr(start, marker - start);
    const std::string_view rest = text.substr(marker + key_marker.size());

    Invitation invitation{.key = std::string(rest.substr(
                              0, std::min<std::size_t>(64, rest.find_first_not_of("0123456789abcdef"))))};
    platform::Endpoint& endpoint = invitation.endpoint;
    endpoint.is_secure = address.starts_with("https://");
    if (!endpoint.is_secure && !address.starts_with("http://"))
        refuse_invitation("it must start with http:// or https://.");
    if (std::ranges::any_of(address, [](char letter) { return letter <= ' ' || letter > '~'; }) ||
        address.size() > 2000)
        refuse_invitation("it has a character that no link has.");
    address.remove_prefix(address.find("//") + 2);
    const std::size_t slash = std::min(address.find('/'), address.size());
    read_authority(address.substr(0, slash), endpoint);
    if (slash < address.size()) endpoint.path = address.substr(slash);
    return invitation;
}

std::string Invitation::url() const {
    return fmt::format("{}://{}{}{}{}", endpoint.is_secure ? "https" : "http", endpoint.authority(),
                       endpoint.path, key_marker, key);
}

void Company::add_line(const message::Chat& line) {
    constexpr std::size_t most_kept = 100;
    chat.push_back(
        {as_one_line(line.name, limits::longest_name), as_one_line(line.text, limits::longest_chat)});
    if (chat.size() > most_kept) chat.pop_front();
    ++lines_in_all;
}

const message::Member* Company::find(PersonId person) const {
    const auto found = std::ranges::find(roster.members, person, &message::Member::person);
    return found == roster.members.end() ? nullptr : &*found;
}

bool is_open_to_guests(const Command& command) {
    return std::visit(
        []<class Kind>(const Kind&) {
            return !is_any_of<Kind, Clear, Redefine, Challenge, Reschedule, SetStructures, Weather, Leave,
                              PlayAlone>;
        },
        command);
}

platform::Site read_site(const std::filesystem::path& folder) {
    constexpr std::size_t largest_file = std::size_t{64} << 20;
    const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                   {".js", "text/javascript"},
                                                   {".wasm", "application/wasm"},
                                                   {".png", "image/png"},
                                                   {".txt", "text/plain; charset=utf-8"}};
    const std::filesystem::path source = folder.empty() ? installed_site() : folder;
    if (source.empty())
        return {{"/",
                 {"text/plain",
                  "This host has no web build of Scree. Paste the link into the desktop game, or give it to "
                  "'scree join'.\n"}}};

    platform::Site site;
    for (const std::filesystem::path& path : contents_of(source)) {
        const auto type = types.find(path.extension().string());
        if (std::error_code ignored; type != types.end() && is_regular_file(symlink_status(path, ignored)))
            site["/" + path.filename().string()] = {type->second, read_file(path, largest_file)};
    }
    if (!site.contains("/index.html") || !site.contains("/scree.wasm"))
        throw InputError({source.string()},
                         "this folder has no web build of Scree. 'scripts/package web' makes one.");
    site["/"] = site.at("/index.html");
    return site;
}

}  // namespace scree::net
