#pragma once

#include <bzlib.h>

#include <string>

namespace scree::test {

inline std::string four_bytes(std::size_t number) {
    return {static_cast<char>(number), static_cast<char>(number >> 8), static_cast<char>(number >> 16),
            static_cast<char>(number >> 24)};
}

inline std::string bson_binary(const std::string& key, const std::string& bytes) {
    return "\x05" + key + '\0' + four_bytes(bytes.size()) + '\x80' + bytes;
}

/// A save of The Powder Toy's, 2 x 2 blocks large, around a BSON document.
inline std::string powder_toy_save(std::string document) {
    std::string packed(2 * document.size() + 1000, '\0');
    auto size = static_cast<unsigned>(packed.size());
    BZ2_bzBuffToBuffCompress(packed.data(), &size, document.data(), static_cast<unsigned>(document.size()), 1,
                             0, 0);
    return "OPS1\x5c\x04\x02\x02" + four_bytes(document.size()) + packed.substr(0, size);
}

/// Hot water stacked on wood, painted lava that was iron, something unknown, a block of wall, and a sign.
inline std::string powder_toy_document() {
    using namespace std::string_literals;
    std::string counts(std::size_t{3} * 64, '\0');
    counts[2] = 2;
    counts[5] = counts[8] = 1;
    const std::string parts = "\x02\x01\x00\x4a\x01"s + "\x11\x00\x00\x00"s +
                              "\x06\x61\x00\xd0\x07\x4c\xff\x01\x02\x03"s + "\xfa\x00\x00\x00"s;
    const std::string sign = "\x03sign\0\0\0\0\0\x02text\0\x04\0\0\0Hi\x1b\0\x10x\0\x03\0\0\0\0"s;
    return four_bytes(0) + bson_binary("parts", parts) + bson_binary("partsPos", counts) +
           bson_binary("wallMap", "\0\0\0\x08"s) + "\x04signs\0\0\0\0\0"s + sign + "\0\0"s;
}

inline constexpr std::string_view sandboxels_save =
    R"json({"meta":{"saveVersion":"sb5"},"saveConfig":{"border":0},"codes":{"a":"element","b":"dirt","c":"temp"},"pixelMap":"[[0×,¶a»b\"§c¼80½0¤¤¶a»molten_zinc¸a»zorblax¸a»wood\"§color»º1,2,3)\"}]]"})json";

}  // namespace scree::test
