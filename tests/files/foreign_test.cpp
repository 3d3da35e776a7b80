#include "scree/files/foreign/foreign.hpp"

#include <nlohmann/json.hpp>

#include "files/text/document.hpp"
#include "scree/base/embedded.hpp"
#include "support/catch.hpp"
#include "support/foreign_saves.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

Scene foreign(std::string_view bytes, const char* file) {
    return read_foreign(bytes, file, materials_with()).value();
}

/// One atom of The Powder Toy's, with its element's number.
struct ToyAtom {
    int element = 0;
    int kelvins = 295;
    int life = 0;
    int content = 0;
};

/// A save of 8 x 8 cells. `stack_at` gives the atoms of each cell, and `walls` a byte for each of the four
/// blocks.
Scene toy(const std::function<std::vector<ToyAtom>(Point)>& stack_at,
          const std::string& walls = std::string(4, 0), const std::string& more = "") {
    std::string parts;
    std::string counts;
    Rect{0, 0, 8, 8}.for_each([&](Point cell) {
        const std::vector<ToyAtom> stack = stack_at(cell);
        counts += {0, 0, static_cast<char>(stack.size())};
        // The flags say that the record has its kelvins, its life and its content.
        for (const ToyAtom& atom : stack)
            for (const int byte :
                 {atom.element, 0x23, 0, atom.kelvins, atom.kelvins >> 8, atom.life, atom.content})
                parts += static_cast<char>(byte);
    });
    return foreign(
        powder_toy_save(four_bytes(0) + bson_binary("parts", parts) + bson_binary("partsPos", counts) +
                        bson_binary("wallMap", walls) + more + '\0'),
        "a.stm");
}

/// A map of 20 x 20 cells, as a plain array.
Scene sandboxels(const std::string& config, const std::function<const char*(Point)>& element_at) {
    nlohmann::json map;
    Rect{0, 0, 20, 20}.for_each([&](Point cell) {
        map[cell.x][cell.y] =
            element_at(cell) != nullptr ? nlohmann::json{{"element", element_at(cell)}} : nlohmann::json(0);
    });
    return foreign(R"({"pixelMap":)" + map.dump() + R"(,"saveConfig":{)" + config + "}}", "a.sbxls");
}

bool stands_still(const Scene& scene) {
    Lab lab(scene);
    const Clip before = copy_from(lab.world(), lab.world().grid.bounds());
    const Clip after = copy_from(lab.run(600).world(), lab.world().grid.bounds());
    return after.particles.empty() && std::ranges::equal(before.atoms.values(), after.atoms.values(), {},
                                                         &Atom::material, &Atom::material);
}

}  // namespace

TEST_CASE("What stands still in The Powder Toy stands still here") {
    constexpr int wood = 17;
    constexpr int water = 2;
    // Coal, rubidium, the three ray emitters, a radio on a high channel, a drain and a cloner that are off,
    // a spark that is held in lightning, and a proton at rest. Each hangs in the air, with wood on it.
    const ToyAtom atom =
        GENERATE(ToyAtom{59}, ToyAtom{41}, ToyAtom{126}, ToyAtom{167}, ToyAtom{178}, ToyAtom{124, 2073},
                 ToyAtom{84}, ToyAtom{74, 295, 0, water}, ToyAtom{15, 295, 200, 87}, ToyAtom{173});
    CAPTURE(atom.element);
    CHECK(stands_still(toy([&](Point cell) {
        return cell.y == 3   ? std::vector{atom}
               : cell.y == 2 ? std::vector{ToyAtom{wood}}
                             : std::vector<ToyAtom>();
    })));
}

TEST_CASE("An atom that lasted at its temperature in its own game lasts here") {
    // Diamond, wax and glass.
    const ToyAtom atom = GENERATE(ToyAtom{28, 9999}, ToyAtom{33, 900}, ToyAtom{45, 1900});
    CHECK(stands_still(toy([&](Point /*cell*/) { return std::vector{atom}; })));
}

TEST_CASE("The Powder Toy's switches, stacks, old walls and links come as they were") {
    using namespace std::string_literals;
    const std::string sign = "\x04signs\0\0\0\0\0\x03sign\0\0\0\0\0\x02text\0\x0e\0\0\0{c:123|Label}\0\0\0"s;
    const std::map<int, std::vector<ToyAtom>> stacks{
        {0, {{84, 295, 10}}}, {1, {{84}}}, {2, {{56, 295, 10}}}, {3, {{56}}}, {8, {{31}, {45}}}};
    const Lab lab(toy(
        [&](Point cell) {
            const auto found = stacks.find(cell.y * 8 + cell.x);
            return found != stacks.end() ? found->second : std::vector<ToyAtom>();
        },
        "\0\0\x83\x0a"s, sign));
    CHECK(lab.counts() == Counts{{"void", 1}, {"idle_machine", 1}, {"switch", 2}, {"glass", 1}, {"wall", 32}});
    CHECK(lab.world().grid.get({2, 0}).extras.switched_on == 1);
    CHECK(lab.world().grid.get({3, 0}).extras.switched_on == 0);
    CHECK(lab.world().challenge.signs.at(0).text == "Label");
    CHECK(lab.world().materials->catalogue()->find("coal_block") == nullptr);
}

TEST_CASE("A Sandboxels dam stands on the floor, with a border or without, and wet sand stacks") {
    const int border = GENERATE(0, 1);
    const Scene scene = sandboxels(border == 0 ? R"("border":0)" : "", [&](Point cell) -> const char* {
        if (!Rect{0, 8, 20, 20}.grown(-border).contains(cell)) return nullptr;
        return cell.x < 8 ? "water" : cell.x == 8 ? "wall" : cell.x == 14 ? "wet_sand" : nullptr;
    });
    CHECK(scene.size == Point{20 - 2 * border, 20 - 2 * border});
    CHECK(stands_still(scene));
}

TEST_CASE("A Sandboxels save's open edges stay open") {
    const auto sand_left = [](const std::string& config) {
        return Lab(sandboxels(config, [](Point cell) { return cell == Point{9, 3} ? "sand" : nullptr; }))
            .run(200)
            .count("sand");
    };
    CHECK(sand_left(R"("voidX":true)") == 1);
    CHECK(sand_left(R"("voidY":true)") == 0);
    CHECK(sand_left(R"("voidX":true,"voidY":true)") == 0);
}

TEST_CASE("A Powder Toy save brings its matter, heat, paint, walls and signs") {
    const Scene scene = foreign(powder_toy_save(powder_toy_document()), "a.cps");
    const Lab lab(scene);
    CHECK(lab.counts() == Counts{{"water", 1}, {"molten_metal", 1}, {"wall", 16}});
    CHECK(std::abs(lab.celsius_at({0, 0}) - 56.85) < 0.2);
    const Atom melt = lab.world().grid.get({1, 0});
    CHECK(melt.extras.tint == Color{1, 2, 3});
    CHECK(melt.extras.melted_from == id_in(lab.world(), "iron"));
    CHECK(lab.name_at({4, 4}) == "wall");
    CHECK(lab.world().challenge.signs.at(0).text == "Hi");
    CHECK(mentions(scene.caveat, "element 250 (1)"));
    CHECK(mentions(scene.caveat, "circuits"));
}

TEST_CASE("A Sandboxels save brings its matter, heat and paint, and names what it lacks") {
    const Scene scene = foreign(sandboxels_save, "a.sbxls");
    const Lab lab(scene);
    CHECK(lab.name_at({0, 2}) == "soil");
    CHECK(lab.celsius_at({0, 2}) == 80);
    CHECK(lab.name_at({2, 0}) == "molten_metal");
    CHECK(lab.world().grid.get({2, 2}).extras.tint == Color{1, 2, 3});
    CHECK(mentions(scene.caveat, "zorblax (1)"));
}

TEST_CASE("Another game's save that is cut short or too large is refused by name") {
    const std::string toy = powder_toy_save(powder_toy_document());
    for (std::size_t size = 0; size < toy.size(); size += 7)
        CHECK(mentions(refusal_of([&] { foreign(toy.substr(0, size), "a.stm"); }),
                       "a.stm: this cannot be read as a Powder Toy save"));
    for (std::size_t size = 1; size < 60; size += 7)
        CHECK(mentions(refusal_of([&] { foreign(sandboxels_save.substr(0, size), "a.sbxls"); }), "Sandboxels"));
    CHECK(
        mentions(refusal_of([&] { foreign(toy.substr(0, 8) + four_bytes(1 << 30) + toy.substr(12), "a.cps"); }),
                 "32 MB"));
    std::string bomb;
    while (bomb.size() < 4'000'000) bomb += "°";
    CHECK(mentions(refusal_of([&] { foreign(R"({"pixelMap":")" + bomb + R"("})", "a.sbxls"); }), "32 MB"));
    bomb.resize(1'180'000);
    CHECK(mentions(refusal_of([&] { foreign(R"({"pixelMap":"[[0)" + bomb + R"(]]"})", "a.sbxls"); }), "2048"));
    CHECK(mentions(refusal_of([&] { foreign(std::string(100'000, '['), "a.sbxls"); }), "nested"));
}

TEST_CASE("The tables of other games name only materials that there are") {
    for (const char* path : {"assets/foreign/powder_toy.toml", "assets/foreign/sandboxels.toml"}) {
        const Value root = parse_document(embedded_file(path), path);
        for (const Value& entry : Fields(root).require("matches", "").entries())
            CHECK((materials_with()->find(entry.key) != nullptr ||
                   Fields(*Fields(root).find("material")).find(entry.key) != nullptr));
    }
}

}  // namespace scree::test
