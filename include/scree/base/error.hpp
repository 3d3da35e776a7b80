#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

/// Where something was written: a file, and a line if there is one.
struct Place {
    std::string file;
    int line = 0;
};

/// A mistake in what the user gave us. Any other exception is a failure of the machine or the program.
class InputError : public std::runtime_error {
public:
    InputError(const Place& place, const std::string& cause);
};

/// "Did you mean 'water'?" if a known word is close to `word`, and otherwise `fallback`.
std::string suggestion(std::string_view word, const std::vector<std::string>& known,
                       const std::string& fallback);

}  // namespace scree
