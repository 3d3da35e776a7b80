#include "scree/files/foreign/foreign.hpp"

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

}  // namespace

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
    CHECK(mentions(refusal_of([&] { foreign(std::string(100'000, '['), "a.sbxls"); }), "nested"));
}

TEST_CASE("The tables of other games name only materials that there are") {
    for (const char* path : {"assets/foreign/powder_toy.toml", "assets/foreign/sandboxels.toml"}) {
        const Value root = Value::parse(embedded_file(path), path);
        for (const Value& entry : Fields(root).require("matches", "").entries())
            CHECK_NOTHROW(materials_with()->require(entry.key, entry.place));
    }
}

}  // namespace scree::test
