#include "scree/base/error.hpp"

#include <algorithm>
#include <numeric>

namespace scree {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

InputError::InputError(const Place& place, const std::string& cause)
    : std::runtime_error(place.file + (place.line > 0 ? ":" + std::to_string(place.line) : "") + ": " + cause) {
}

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
