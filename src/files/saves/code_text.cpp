#include "files/saves/code_text.hpp"

extern "C" {
#include <b64/cdecode.h>
#include <b64/cencode.h>
}

#include "scree/files/saves/share_code.hpp"

namespace scree {
namespace {

/// Base64 has no dot, so the two mark a code's ends, whatever is around it and wherever its lines were broken.
constexpr std::string_view code_start = "scree.";
constexpr std::string_view code_end = ".end";
/// What the magic of an envelope starts with.
constexpr std::string_view code_signature = "scree.U0NSRU";
constexpr std::size_t longest_code = 1 << 20;
constexpr std::size_t largest_contents = 64 << 20;

std::string to_base64(std::string_view bytes) {
    std::string text(2 * bytes.size() + 8, 0);
    base64_encodestate state;
    base64_init_encodestate(&state);
    const int size = base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), text.data(), &state);
    text.resize(size + base64_encode_blockend(&text[size], &state));
    std::erase(text, '\n');
    return text;
}

std::string from_base64(std::string_view text) {
    std::string bytes(text.size() + 1, 0);
    base64_decodestate state;
    base64_init_decodestate(&state);
    bytes.resize(base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state));
    return bytes;
}

/// Mail breaks long lines anywhere.
std::string unbroken(std::string_view text) {
    std::string joined(text.substr(0, 3 * longest_code));
    std::erase_if(joined, [](char letter) { return is_one_of(letter, {' ', '\t', '\r', '\n'}); });
    return joined;
}

}  // namespace

void refuse_to_share() {
    throw InputError({"too large to share as text"}, "save it as a file instead.");
}

std::string as_code(const Envelope& envelope) {
    if (envelope.body.size() > largest_contents) refuse_to_share();
    const std::string text = to_base64(seal(envelope, Effort::Thorough));
    if (text.size() > longest_code) refuse_to_share();
    return std::string(code_start) + text + std::string(code_end);
}

bool has_share_code(std::string_view text) {
    return unbroken(text).find(code_signature) != std::string::npos;
}

Envelope from_code(std::string_view message, const std::string& file) {
    const std::string joined = unbroken(message);
    std::string_view text = joined;
    if (!has_share_code(text)) throw InputError({file}, "there is no code in this. One starts with 'scree.'.");
    text.remove_prefix(text.find(code_signature) + code_start.size());
    const std::size_t end = text.find(code_end);
    if (std::min(end, text.size()) > longest_code)
        throw InputError({file}, "a code can have a million letters, and this has more.");
    if (end == std::string_view::npos)
        throw InputError({file}, "the code is cut short. Copy all of it, up to '.end'.");
    return unseal(from_base64(text.substr(0, end)), file, largest_contents);
}

}  // namespace scree
