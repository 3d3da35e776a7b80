#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

/// A location in the user's input, for error messages: a file name, and a line number or 0 if there is none.
struct Place {
    std::string file;
    int line = 0;
};

/// A mistake in what the user gave us. Any other exception is a failure of the machine or the program.
class InputError : public std::runtime_error {
public:
    InputError(const Place& place, const std::string& cause);

    /// Returns the message without its place.
    std::string_view cause() const { return what() + cause_offset_; }

private:
    std::size_t cause_offset_;
};

/// Writes a line to the standard error stream, after the program's name.
void print_message(std::string_view text);

/// Returns the optimal string alignment distance: the number of letters to add, remove, replace or swap with a
/// neighbor to turn one word into the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// Returns a hint such as "Did you mean 'water'?" if a word in `known` is within a small edit distance of
/// `word`. Otherwise it returns `fallback`.
std::string suggestion(std::string_view word, const std::vector<std::string>& known,
                       const std::string& fallback);

}  // namespace scree
