#include "scree/base/error.hpp"

#include <algorithm>
#include <iostream>
#include <numeric>

namespace scree {

void print_message(std::string_view text) {
    std::cerr << "scree: " << text << '\n';
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    // These are the last three rows of the table of distances between the prefixes of the two words.
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> last = row;
    std::vector<std::size_t> before_last = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        before_last.swap(last);
        last.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), last[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], before_last[j - 2] + 1);
        }
    }
    return row.back();
}

InputError::InputError(const Place& place, const std::string& cause)
    : std::runtime_error(place.file + (place.line > 0 ? ":" + std::to_string(place.line) : "") + ": " + cause),
      cause_offset_(std::string_view(what()).size() - std::string_view(cause.c_str()).size()) {}

std::string suggestion(std::string_view word, const std::vector<std::string>& known,
                       const std::string& fallback) {
    constexpr std::size_t longest_compared = 64;
    word = word.substr(0, longest_compared);
    std::string best = fallback;
    std::size_t best_distance = std::max<std::size_t>(2, word.size() / 3) + 1;
    for (const std::string& candidate : known) {
        const std::size_t distance = edit_distance(word, candidate);
        if (distance >= best_distance) continue;
        best_distance = distance;
        best = "Did you mean '" + candidate + "'?";
    }
    return best;
}

}  // namespace scree
