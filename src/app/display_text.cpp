#include "app/display_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "scree/base/text.hpp"

namespace scree {

std::string truncated_for_display(std::string_view words) {
    constexpr std::size_t most_letters = 1200;
    constexpr int most_lines = 12;
    std::size_t end = 0;
    for (int line = 0; line < most_lines && end != std::string_view::npos; ++line)
        end = words.find('\n', end + 1);
    return abridged(words, std::min(most_letters, end));
}

std::string display_name(std::string name) {
    std::ranges::replace(name, '_', ' ');
    return truncated_for_display(name);
}

std::string clock_of(std::int64_t tick) {
    return fmt::format("{}:{:02}", tick / 3600, tick / 60 % 60);
}

bool matches(std::string_view words, std::string_view wanted) {
    const auto folded = [](char letter) {
        return letter == '_' ? ' ' : std::tolower(static_cast<unsigned char>(letter));
    };
    return wanted.empty() || !std::ranges::search(words, wanted, {}, folded, folded).empty();
}

}  // namespace scree
