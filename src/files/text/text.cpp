#include "scree/files/text/text.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

#include "scree/base/error.hpp"

namespace scree {

std::string normalize_text(std::string_view bytes, const std::string& file) {
    using Decoder = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
    rapidjson::MemoryStream raw(bytes.data(), bytes.size());
    rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> in(raw);
    struct : std::string {
        void Put(char byte) { push_back(byte); }  // NOLINT(readability-identifier-naming): RapidJSON calls it
    } text;
    bool is_text = true;
    while (is_text && in.Peek() != 0) {
        if (in.Peek() != '\r')
            is_text = Decoder::Transcode(in, text);
        else if (in.Take(); in.Peek() != '\n')
            text += '\n';
    }

    if (is_text && in.Tell() == bytes.size()) return text;
    throw InputError({file, 1 + static_cast<int>(std::ranges::count(text, '\n'))},
                     "this is not text in UTF-8 or UTF-16. Save it as UTF-8.");
}

std::string normalize_name(std::string_view name) {
    std::string normal;
    bool gap = false;
    for (const char letter : name) {
        if (letter == ' ' || letter == '\t') {
            gap = !normal.empty();
            continue;
        }
        if (gap) normal.push_back('_');
        gap = false;
        normal.push_back(letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter);
    }
    return normal;
}

std::vector<std::string> words_of(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

Character take_character(std::string_view& text) {
    constexpr unsigned replacement = 0xFFFD;
    rapidjson::MemoryStream in(text.data(), text.size());
    unsigned code = 0;
    if (!rapidjson::UTF8<>::Decode(in, &code)) code = replacement;
    return {std::exchange(text, text.substr(in.Tell())).substr(0, in.Tell()), code};
}

std::vector<std::string_view> characters_of(std::string_view text) {
    std::vector<std::string_view> characters;
    while (!text.empty()) characters.push_back(take_character(text).bytes);
    return characters;
}

std::string abridged(std::string_view text, std::size_t most) {
    std::string_view rest = text;
    for (; most > 0 && !rest.empty(); --most) take_character(rest);
    return std::string(text.substr(0, text.size() - rest.size())) + (rest.empty() ? "" : "…");
}

}  // namespace scree
