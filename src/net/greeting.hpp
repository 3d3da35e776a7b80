#pragma once

// The two messages that are plain text, so that any two versions of Scree can tell each other apart: a guest's
// first message, and a refusal. No encoded message starts as they do.

#include <optional>
#include <string>

namespace scree::net {

/// Returns the name of this version, which both sides must share.
std::string own_version();

struct Hello {
    std::string version;
    std::string key;
    std::string token;  ///< This is empty unless the guest is rejoining.
    std::string name;

    std::string text() const;
    static std::optional<Hello> parse(std::string_view text);
};

std::string refusal_text(const std::string& cause);
/// Returns the cause of a refusal, or nothing for any other message.
std::optional<std::string> refusal_in(std::string_view message);

}  // namespace scree::net
