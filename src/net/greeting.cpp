#include "net/greeting.hpp"

#include <fmt/format.h>

#include "scree/base/text.hpp"
#include "scree/net/room.hpp"

namespace scree::net {
namespace {

constexpr std::string_view hello_start = "scree hello\n";
constexpr std::string_view refusal_start = "scree refusal\n";

}  // namespace

std::string own_version() {
    return fmt::format("{} (format {})", SCREE_VERSION, current_format());
}

std::string Hello::text() const {
    return fmt::format("{}{}\n{}\n{}\n{}\n", hello_start, version, key, token,
                       as_one_line(name, limits::longest_name));
}

std::optional<Hello> Hello::parse(std::string_view text) {
    if (!text.starts_with(hello_start)) return std::nullopt;
    text.remove_prefix(hello_start.size());
    Hello hello;
    for (std::string* line : {&hello.version, &hello.key, &hello.token, &hello.name}) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        *line = as_one_line(text.substr(0, end), line == &hello.name ? limits::longest_name : 64);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return hello;
}

std::string refusal_text(const std::string& cause) {
    return std::string(refusal_start) + cause;
}

std::optional<std::string> refusal_in(std::string_view message) {
    if (!message.starts_with(refusal_start)) return std::nullopt;
    return as_one_line(message.substr(refusal_start.size()), 400);
}

}  // namespace scree::net
