#include <cstdio>

#include "files/foreign/json_walk.hpp"
#include "scree/base/text.hpp"

namespace scree {
namespace {

/// Sandboxels compresses its map by replacing common strings with single characters. These are the
/// substitutions, in the order in which they are undone. The first version of its format lacks the first two.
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

/// A reader of the JSON in a Sandboxels save. The map is an array of columns, which is stored either plainly or
/// compressed into a string.
class SandboxelsSave {
public:
    SandboxelsSave(std::string text, Import& import) : text_(std::move(text)), import_(import) {
        walk_json(text_, import_, [&](Path path, const JsonValue& value) { read_setting(path, value); });
        if (packed_map_) text_ = expanded(*packed_map_, is_first_version_, import_);
    }

    void read_map() {
        // A first pass only measures the map, so that one that is too large is refused before anything is
        // allocated.
        Point size{0, std::max(height_ + 1, 1)};
        walk_map([&](Path path, const JsonValue& value) {
            if (path.size() == 1 && !std::holds_alternative<JsonEnd>(value))
                import_.refuse("its map has no columns");
            if (path.size() <= 2)
                size = {path[0].index + 1, std::max(size.y, path.size() == 2 ? path[1].index + 1 : 0)};
        });
        if (size.x == 0) import_.refuse("it has no map");
        const Rect world = Rect::sized({}, size).grown(-border_);
        import_.set_size(world.size());

        walk_map([&](Path path, const JsonValue& value) {
            if (path.size() == 3) read_property(path[2].key, value);
            if (path.size() != 2) return;
            const Point cell{path[0].index, path[1].index};
            if (!pixel_.name.empty() && world.contains(cell))
                import_.put(cell - world.corner(), {pixel_.name, pixel_.celsius, pixel_.paint, pixel_.content});
            pixel_ = {};
        });
        open_edges(world.size());
    }

private:
    using Path = std::span<const JsonStep>;

    struct Properties {
        std::string name;
        std::optional<double> celsius;
        std::optional<Color> paint;
        std::string content;
    };

    void read_setting(Path path, const JsonValue& value) {
        constexpr std::size_t most_codes = 100'000;
        constexpr double largest_number = 1e6;
        const auto* text = std::get_if<std::string_view>(&value);
        if (path.size() == 1 && path[0].key == "pixelMap" && text != nullptr) packed_map_ = *text;
        if (path.size() != 2) return;
        const std::string& key = path[1].key;
        if (path[0].key == "codes" && text != nullptr && codes_.size() < most_codes) codes_[key] = *text;
        if (path[0].key == "meta" && key == "saveVersion")
            is_first_version_ = text != nullptr && *text == "sb1";
        if (path[0].key != "saveConfig") return;
        if (const auto* flag = std::get_if<bool>(&value); flag != nullptr && (key == "voidX" || key == "voidY"))
            (key == "voidX" ? has_open_sides_ : has_open_floor_) = *flag;
        if (const auto* number = std::get_if<double>(&value);
            number != nullptr && (key == "border" || key == "height"))
            (key == "border" ? border_ : height_) = static_cast<int>(std::clamp(*number, 0.0, largest_number));
    }

    /// Calls `visit` with each value within the map, and its path relative to the map.
    void walk_map(auto visit) const {
        walk_json(text_, import_, [&](Path path, const JsonValue& value) {
            const std::size_t top = packed_map_ ? 0 : 1;
            if (path.size() > top && (packed_map_ || path[0].key == "pixelMap"))
                visit(path.subspan(top), value);
        });
    }

    std::string_view decoded(std::string_view word) const {
        const auto code = codes_.find(word);
        return code != codes_.end() ? code->second : word;
    }

    void read_property(const std::string& code, const JsonValue& value) {
        const std::string_view key = decoded(code);
        if (const auto* number = std::get_if<double>(&value); number != nullptr && key == "temp")
            pixel_.celsius = *number;
        const auto* word = std::get_if<std::string_view>(&value);
        if (word == nullptr) return;
        if (key == "element") pixel_.name = decoded(*word);
        if (key == "clone") pixel_.content = decoded(*word);
        if (key == "color") pixel_.paint = color_from(std::string(*word));
    }

    /// In Scree either all edges are open or none is. If the save opens only one pair, those edges are lined
    /// with a drain.
    void open_edges(Point size) {
        if (has_open_sides_ && has_open_floor_) return import_.open_edges();
        Rect::sized({}, size).for_each([&](Point cell) {
            if ((has_open_sides_ && (cell.x == 0 || cell.x == size.x - 1)) ||
                (has_open_floor_ && (cell.y == 0 || cell.y == size.y - 1)))
                import_.put(cell, {"void"});
        });
    }

    std::string text_;  ///< The JSON text that contains the map.
    Import& import_;
    std::optional<std::string> packed_map_;
    std::map<std::string, std::string, std::less<>> codes_;
    bool is_first_version_ = false;
    /// The width of the map's margin, whose cells are outside the world. Saves from before Sandboxels 1.11 do
    /// not state it.
    int border_ = 1;
    int height_ = 0;  ///< The number of the last row, for a map whose columns stop short of it.
    bool has_open_sides_ = false;
    bool has_open_floor_ = false;
    Properties pixel_;  ///< The properties so far of the pixel that is being read.
};

}  // namespace

Scene read_sandboxels(std::string_view bytes, const std::string& file, const SharedCatalogue& catalogue) {
    Import import("Sandboxels", "sandboxels", file, catalogue);
    SandboxelsSave(normalize_text(bytes, file), import).read_map();
    return import.finish();
}

}  // namespace scree
