#include <bzlib.h>

#include "files/big_endian.hpp"
#include "files/foreign/bson.hpp"

namespace scree {
namespace {

constexpr int block_size = 4;

std::string unpacked(std::string packed, std::uint32_t size, const Import& import) {
    constexpr std::uint32_t largest = 32 << 20;
    if (size > largest) import.refuse("it would unpack to over 32 MB");
    std::string bytes(size, '\0');
    unsigned length = size;
    if (BZ2_bzBuffToBuffDecompress(bytes.data(), &length, packed.data(), static_cast<unsigned>(packed.size()),
                                   0, 0) != BZ_OK)
        import.refuse("it is damaged or cut short");
    bytes.resize(length);
    return bytes;
}

class Particles {
public:
    Particles(const Bson& save, Import& import) : in_(save["parts"].bytes, import), import_(import) {
        for (const std::string& name : import.numbered()) names_.emplace(names_.size(), name);
        constexpr std::string_view prefix = "DEFAULT_PT_";
        for (const Bson& entry : save["palette"].children)
            names_[entry.number] = entry.key.substr(entry.key.starts_with(prefix) ? prefix.size() : 0);
    }

    /// Reads one particle's record. Its flag bits say which of the optional fields follow.
    void read_one(Point cell) {
        std::uint32_t type = in_.number(1);
        flags_ = in_.number(2);
        type |= field(14, 1) << 8;
        constexpr double usual_kelvins = 294.15;
        const double kelvins =
            has_bit(flags_, 0) ? in_.number(2) : usual_kelvins + static_cast<std::int8_t>(in_.number(1));
        flags_ |= field(15, 1) << 16;
        const std::uint32_t life = counter(1, 2);
        counter(3, 4);
        if (has_bit(flags_, 3) && has_bit(flags_, 4)) field(12, 2);
        const std::uint32_t content = field(5, 1);
        const bool is_element = !has_bit(flags_, 5) || field(9, 3) == 0;
        const std::uint32_t paint = field(6, 4);
        const bool is_moving = has_bit(flags_, 7) || has_bit(flags_, 8);
        field(7, 1);
        field(8, 1);
        counter(10, 11);
        if (has_bit(flags_, 13)) in_.take(has_bit(flags_, 16) ? 8 : 4);

        const auto byte = [&](int index) { return static_cast<std::uint8_t>(paint >> 8 * index); };
        Import::Element element{name_of(type), kelvins + coldest_celsius};
        if (byte(0) >= 128) element.paint = Color{byte(1), byte(2), byte(3)};
        if (is_element && content != 0 && names_.contains(content)) element.content = names_[content];
        // In The Powder Toy a spark (SPRK) is a state of the conductor that it is in, so it becomes that
        // conductor. A spark whose life is longer than any real spark's was set by hand. Unless it is in a
        // solid, it becomes HELD, which stays as it is.
        constexpr std::uint32_t longest_spark = 10;
        if (element.name == "SPRK" && life > longest_spark && !import_.is_solid(element.content))
            element.name = "HELD";
        if (element.name == "SPRK" && !element.content.empty()) element.name = element.content;
        if (!is_moving && import_.is_ray(element.name)) return resting_rays_.push_back(cell);
        // A switchable element has this life while it is on, and counts down from it as it turns off.
        constexpr std::uint32_t life_while_on = 10;
        element.is_on = life >= life_while_on;
        const std::string off = std::string(element.name) + "_OFF";
        if (!element.is_on && import_.has_match(off)) element.name = off;
        import_.put(cell, element);
    }

    /// Puts HELD in place of the rays that were at rest, since a ray cannot rest in Scree. Call this last, so
    /// that they fill only the cells that have nothing else.
    void put_resting_rays() {
        for (const Point cell : resting_rays_) import_.put(cell, {"HELD"});
    }

private:
    std::uint32_t field(int flag, std::size_t bytes) { return has_bit(flags_, flag) ? in_.number(bytes) : 0; }

    /// Reads a number that is absent unless `low_flag` is set, and has a second byte if `high_flag` is set too.
    std::uint32_t counter(int low_flag, int high_flag) {
        return has_bit(flags_, low_flag) ? in_.number(has_bit(flags_, high_flag) ? 2 : 1) : 0;
    }

    const std::string& name_of(std::uint32_t type) {
        return names_.try_emplace(type, "element " + std::to_string(type)).first->second;
    }

    ByteCursor in_;
    Import& import_;
    std::map<std::uint32_t, std::string> names_;
    std::vector<Point> resting_rays_;
    Mask flags_ = 0;
};

/// Returns the import table's name for a wall type. The numbers of old files are converted to the current ones.
std::string wall_named(std::uint32_t number) {
    constexpr auto renumbered = std::to_array<std::pair<std::uint32_t, std::uint32_t>>({{122, 1},
                                                                                        {123, 2},
                                                                                        {124, 3},
                                                                                        {125, 4},
                                                                                        {126, 0},
                                                                                        {127, 5},
                                                                                        {255, 5},
                                                                                        {128, 6},
                                                                                        {129, 7},
                                                                                        {130, 0},
                                                                                        {131, 8},
                                                                                        {132, 9},
                                                                                        {133, 10},
                                                                                        {134, 11},
                                                                                        {135, 12},
                                                                                        {140, 13},
                                                                                        {142, 14},
                                                                                        {145, 15}});
    for (const auto& [old, today] : renumbered)
        if (number == old) return "WALL" + std::to_string(today);
    return "WALL" + std::to_string(number);
}

/// Returns the text that a sign shows. A link or a button, such as {c:123|Label}, shows only its label.
std::string_view label_of(std::string_view sign) {
    sign = sign.substr(0, sign.find('\0'));
    const std::size_t bar = sign.find('|');
    const bool is_link = sign.ends_with('}') && bar != std::string_view::npos &&
                         is_one_of<std::string_view>(sign.substr(0, 3), {"{c:", "{t:", "{s:", "{b|"});
    return is_link ? sign.substr(bar + 1, sign.size() - bar - 2) : sign;
}

}  // namespace

Scene read_powder_toy(std::string_view bytes, const std::string& file, const SharedCatalogue& catalogue) {
    constexpr std::size_t header_size = 12;
    Import import("Powder Toy", "powder_toy", file, catalogue);
    ByteCursor header(bytes, import);
    if (header.take(4) != "OPS1")
        import.refuse("it is of another kind, or from before 2012. Save it again there");
    header.take(1);
    if (header.number(1) != block_size) import.refuse("its blocks are not 4 pixels wide");
    const Point blocks{static_cast<int>(header.number(1)), static_cast<int>(header.number(1))};
    import.set_size(blocks * block_size);
    const std::uint32_t size = header.number(4);
    const std::string document = unpacked(std::string(bytes.substr(header_size)), size, import);
    const Bson save = Bson::parse(document, import);

    if (ByteCursor counts(save["partsPos"].bytes, import); !counts.empty() && !save["parts"].bytes.empty()) {
        Particles particles(save, import);
        Rect::sized({}, blocks * block_size).for_each([&](Point cell) {
            for (std::size_t count = big_endian(counts.take(3)); count > 0; --count) particles.read_one(cell);
        });
        particles.put_resting_rays();
    }
    if (ByteCursor walls(save["wallMap"].bytes, import); !walls.empty()) {
        Rect::sized({}, blocks).for_each([&](Point block) {
            const std::string name = wall_named(walls.number(1));
            Rect::sized(block * block_size, {block_size, block_size}).for_each([&](Point cell) {
                import.put(cell, {name});
            });
        });
    }
    for (const Bson& sign : save["signs"].children)
        import.add_sign({sign["x"].number, sign["y"].number}, label_of(sign["text"].bytes));
    // A stamp (.stm) is only a piece of a world, so its edge mode is ignored.
    if (const Bson& edges = save["edgeMode"];
        !edges.key.empty() && edges.number == 0 && !file.ends_with(".stm"))
        import.open_edges();
    return import.finish();
}

}  // namespace scree
