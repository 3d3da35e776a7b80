#include "scree/base/text.hpp"

#include "support/catch.hpp"
#include "support/folder.hpp"

namespace scree::test {
namespace {

using namespace std::string_literals;

TEST_CASE("Text in each supported encoding becomes UTF-8 with line feeds") {
    const std::string bytes =
        GENERATE("é\r\n😀\r"s, "\xEF\xBB\xBFé\n😀\n"s, "\xFF\xFE\xE9\0\r\0\n\0\x3D\xD8\0\xDE\n\0"s,
                 "\xFE\xFF\0\xE9\0\r\xD8\x3D\xDE\0\0\n"s);
    CHECK(normalize_text(bytes, "my.toml") == "é\n😀\n");
}

TEST_CASE("Bytes that are not text are refused at their line") {
    const std::string bytes =
        GENERATE("x\r\n\xE9\n"s, "x\n\0\n"s, "\xFF\xFE\n\0\x3D\xD8x\0"s, "\xFF\xFE\n\0x"s);
    CHECK(refusal_of([&] { normalize_text(bytes, "my.toml"); }).starts_with("my.toml:2: this is not text"));
}

TEST_CASE("A byte that starts no valid UTF-8 sequence is a character by itself") {
    CHECK(characters_of("\xE9xé\xF0\x9F") == std::vector<std::string_view>{"\xE9", "x", "é", "\xF0", "\x9F"});
}

}  // namespace
}  // namespace scree::test
