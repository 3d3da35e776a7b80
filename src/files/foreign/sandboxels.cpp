#include <cstdio>
#include <nlohmann/json.hpp>

#include "files/foreign/import.hpp"
#include "scree/files/text/text.hpp"

namespace scree {
namespace {

using PlainJson = nlohmann::json;

/// What stands for what in the map, in the order in which they are undone. The first version lacks the first
/// two.
constexpr auto map_marks = std::to_array<std::pair<std::string_view, std::string_view>>({{"ª", ")¸"},
                                                                                         {"º", "rgb("},
                                                                                         {"¤", "],["},
                                                                                         {"°", "³³³"},
                                                                                         {"¾", "\"¥§"},
                                                                                         {"½", "},"},
                                                                                         {"¼", "\":"},
                                                                                         {"¡", ":false"},
                                                                                         {"¥", ":true"},
                                                                                         {"¶", "{\""},
                                                                                         {"®", "\"}],["},
                                                                                         {"¦", "¸©"},
                                                                                         {"³", "×××"},
                                                                                         {"¸", "\"},{\""},
                                                                                         {"©", "element»"},
                                                                                         {"§", ",\""},
                                                                                         {"»", "\":\""},
                                                                                         {"×", ",0"}});

std::string expanded(std::string map, bool is_first_version, const Import& import) {
    constexpr std::size_t longest = 32 << 20;
    for (const auto& [mark, plain] : std::span(map_marks).subspan(is_first_version ? 2 : 0)) {
        std::string next;
        std::size_t done = 0;
        for (std::size_t at = 0; (at = map.find(mark, done)) != std::string::npos; done = at + mark.size()) {
            next.append(map, done, at - done).append(plain);
            if (next.size() > longest) import.refuse("it would unpack to over 32 MB");
        }
        map = std::move(next.append(map, done));
    }
    return map;
}

/// The parser's callback takes quadratic time, so the depth is checked beforehand.
PlainJson parsed(const std::string& text, const Import& import) {
    constexpr int deepest = 64;
    int depth = 0;
    for (const char letter : text) {
        depth = std::max(0, depth + (is_one_of(letter, {'[', '{'})   ? 1
                                     : is_one_of(letter, {']', '}'}) ? -1
                                                                     : 0));
        if (depth > deepest) import.refuse("it is nested too deeply");
    }
    return PlainJson::parse(text);
}

std::optional<Color> color_from(const std::string& text) {
    int red = 0;
    int green = 0;
    int blue = 0;
    // NOLINTNEXTLINE(cert-err34-c): three digits cannot overflow
    if (std::sscanf(text.c_str(), "rgb(%3d%*[^0-9]%3d%*[^0-9]%3d", &red, &green, &blue) != 3)
        return std::nullopt;
    const auto channel = [](int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); };
    return Color{channel(red), channel(green), channel(blue)};
}

void put_pixel(Point cell, const PlainJson& pixel, const PlainJson& codes, Import& import) {
    const auto decoded = [&](const std::string& word) -> std::string_view {
        const auto code = codes.find(word);
        return code != codes.end() && code->is_string() ? code->get_ref<const std::string&>() : word;
    };
    Import::Element element;
    for (auto entry = pixel.begin(); entry != pixel.end(); ++entry) {
        const std::string_view key = decoded(entry.key());
        if (key == "temp" && entry->is_number()) element.celsius = entry->get<double>();
        if (!entry->is_string()) continue;
        const auto& word = entry->get_ref<const std::string&>();
        if (key == "element") element.name = decoded(word);
        if (key == "clone") element.content = decoded(word);
        if (key == "color") element.paint = color_from(word);
    }
    if (!element.name.empty()) import.put(cell, element);
}

void read_map(const PlainJson& save, Import& import) {
    const bool is_first_version = save.value("meta", PlainJson::object()).value("saveVersion", "") == "sb1";
    const PlainJson columns =
        parsed(expanded(save.at("pixelMap").get<std::string>(), is_first_version, import), import);
    const PlainJson codes = save.value("codes", PlainJson::object());
    if (!columns.is_array() || !std::ranges::all_of(columns, &PlainJson::is_array))
        import.refuse("its map has no columns");
    std::size_t height = 0;
    for (const PlainJson& column : columns) height = std::max(height, column.size());
    import.set_size({static_cast<int>(columns.size()), static_cast<int>(std::max<std::size_t>(height, 1))});
    for (std::size_t x = 0; x < columns.size(); ++x)
        for (std::size_t y = 0; y < columns[x].size(); ++y)
            if (columns[x][y].is_object())
                put_pixel({static_cast<int>(x), static_cast<int>(y)}, columns[x][y], codes, import);
}

}  // namespace

Scene read_sandboxels(std::string_view bytes, const std::string& file, const SharedCatalogue& catalogue) {
    Import import("Sandboxels", "sandboxels", file, catalogue);
    try {
        read_map(parsed(normalize_text(bytes, file), import), import);
    } catch (const PlainJson::parse_error&) {
        import.refuse("it is damaged or cut short");
    } catch (const PlainJson::exception&) {
        import.refuse("it has no map, or a part of it is of the wrong kind");
    }
    return import.finish();
}

}  // namespace scree
