#include "files/saves/code_text.hpp"

extern "C" {
#include <b64/cdecode.h>
#include <b64/cencode.h>
}

#include "files/text/escapes.hpp"
#include "scree/files/saves/share_code.hpp"

namespace scree {
namespace {

/// These mark the start and the end of a code. Base64 has no dot, so they can be found whatever is around the
/// code, and wherever its lines were broken.
constexpr std::string_view code_start = "scree.";
constexpr std::string_view code_end = ".end";
/// The start of every envelope's magic number, in base64.
constexpr std::string_view envelope_start = "U0NSRU";
constexpr std::size_t largest_contents = 64 << 20;

std::string to_base64(std::string_view bytes) {
    std::string text(2 * bytes.size() + 8, 0);
    base64_encodestate state;
    base64_init_encodestate(&state);
    const int size = base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), text.data(), &state);
    text.resize(size + base64_encode_blockend(&text[size], &state));
    // The padding is dropped, because mail and links both escape '='.
    std::erase_if(text, [](char letter) { return letter == '\n' || letter == '='; });
    return text;
}

std::string from_base64(std::string_view text) {
    std::string bytes(text.size() + 1, 0);
    base64_decodestate state;
    base64_init_decodestate(&state);
    bytes.resize(base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state));
    return bytes;
}

/// Returns the position of a mark in a text, or npos. Case is ignored, since editors capitalize what looks like
/// a sentence.
std::size_t find_mark(std::string_view text, std::string_view mark) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    const auto found = std::ranges::search(text, mark, {}, lower, lower);
    return found.empty() ? std::string_view::npos : found.begin() - text.begin();
}

/// Returns the characters of a message that can be part of a code, starting after the code's start mark.
/// Returns nothing if there is no code. Each space is replaced by `space`.
std::optional<std::string> letters_of(std::string_view message, std::string_view space = "") {
    // Escapes and quoting make a text several times as long as the code in it.
    constexpr std::size_t longest_message = 8 * longest_code;
    std::string letters;
    for (const char letter : unescaped(message.substr(0, longest_message))) {
        if (letter == ' ') letters += space;
        if (is_letter_or_digit(letter) || is_one_of(letter, {'+', '/', '.'})) letters += letter;
    }
    const std::size_t start = find_mark(letters, std::string(code_start) + std::string(envelope_start));
    if (start == std::string_view::npos) return std::nullopt;
    return letters.substr(start + code_start.size());
}

Envelope envelope_in(std::string_view letters, const std::string& file) {
    const std::size_t end = find_mark(letters, code_end);
    // Format 2 had a slightly higher limit.
    if (std::min(end, letters.size()) > longest_code + longest_code / 20)
        throw InputError({file}, "a code can have a million letters, and this has more.");
    if (end == std::string_view::npos)
        throw InputError({file}, "the code is cut short. Copy all of it, up to '.end'.");
    return unseal(from_base64(letters.substr(0, end)), file, largest_contents);
}

}  // namespace

void refuse_to_share() {
    throw InputError({"too large to share as text"}, "save it as a file instead.");
}

std::string as_code(const Envelope& envelope) {
    // Thorough compression takes seconds for a large world, so a quick one is tried first. Three bytes make
    // four characters, so if the quick result has more bytes than a code may have characters, the thorough one
    // would have to save over a quarter, and is not tried.
    if (envelope.body.size() > largest_contents || seal(envelope).size() > longest_code) refuse_to_share();
    const std::string text = to_base64(seal(envelope, Effort::Thorough));
    if (text.size() > longest_code) refuse_to_share();
    return std::string(code_start) + text + std::string(code_end);
}

bool has_share_code(std::string_view text) {
    return letters_of(text).has_value();
}

Envelope from_code(std::string_view message, const std::string& file) {
    const std::optional<std::string> letters = letters_of(message);
    if (!letters) throw InputError({file}, "there is no code in this. One starts with 'scree.'.");
    try {
        return envelope_in(*letters, file);
    } catch (const InputError&) {
        // In the query of a link, each plus turns into a space. Only the checksum can tell those from spaces
        // that merely break up the code, so this tries again with pluses.
        const std::optional<std::string> with_pluses = letters_of(message, "+");
        if (!with_pluses || with_pluses == letters) throw;
        return envelope_in(*with_pluses, file);
    }
}

}  // namespace scree
