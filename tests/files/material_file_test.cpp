#include "scree/files/materials/material_file.hpp"

#include <set>

#include "scree/base/embedded.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {

TEST_CASE("The library has 200 materials, each with its own description") {
    const auto materials = materials_with();
    std::set<std::string> descriptions;
    for (const Material& material : materials->materials()) descriptions.insert(material.description);
    descriptions.erase("");
    CHECK(descriptions.size() == materials->materials().size());
    CHECK(descriptions.size() >= 200);
}

TEST_CASE("Wall withstands every material, burning or not", "[long]") {
    const std::string material = GENERATE(from_range(every_material()));
    Lab lab({48, 48});
    lab.box("wall", {0, 30}, {48, 1}).box(material, {8, 16}, {32, 14}).box("plasma", {0, 24}, {10, 6}).run(100);
    CAPTURE(material);
    CHECK(lab.count_in("wall", {0, 30, 48, 31}) == 48);
    CHECK(lab.count_in("empty", {0, 31, 48, 48}) == 48 * 17);
}

TEST_CASE("Overriding a material keeps the keys that are not given") {
    const auto materials = materials_with("[material.Water]\ncolour = '#f00'\nwhen_hot = { at = 50 }");
    const Material& water = materials->require("water", {});
    CHECK(water.colors[0] == Color{255, 0, 0});
    CHECK(water.density == 998);
    CHECK(water.when_hot.value().at == to_heat(50));
    CHECK(water.when_hot.value().latent_heat == 2257);
}

TEST_CASE("A mistake in a material file is named with its file, line and cause") {
    const auto [line, expected] = GENERATE(table<std::string, std::string>({
        {"behavior = 'liqid'", "extra.toml:2: 'behavior' cannot be 'liqid'. Did you mean 'liquid'?"},
        {"density = -1", "extra.toml:2: 'density' is -1"},
        {"densty = 5", "extra.toml:2: 'densty' is not a known key. Did you mean 'density'?"},
        {"color = 'green'", "extra.toml:2: 'color' is 'green'"},
        {"burns_into = 'smok'", "extra.toml:2: no material is called 'smok'"},
        {"burns_into = { ash = 0.7, smoke = 0.7 }", "extra.toml:2: 'burns_into' has shares that add up to 1.4"},
        {"when_hot = { at = 5 }", "extra.toml:2: 'into' is missing"},
        {"[[reaction]]\nbetween = ['goo', 'metl']\ninto = ['goo', 'goo']",
         "extra.toml:3: no material or tag is called 'metl'"},
        {"[material.empty]", "extra.toml:2: 'empty' cannot be the name"},
    }));
    const std::string refusal = refusal_of([&, &extra = line] { materials_with("[material.goo]\n" + extra); });
    CAPTURE(refusal);
    CHECK(refusal.starts_with(expected));
}

TEST_CASE("Naming any material changes only the keys given, unless it starts afresh or from another") {
    for (const Material& material : builtin_library().materials) {
        MaterialLibrary library{{material}, {}};
        parse_materials("[material." + material.name + "]\nglow = 0.25", "extra.toml", library);
        Material expected = material;
        expected.glow = 0.25;
        CHECK(hash_of(library.materials.at(0)) == hash_of(expected));
    }
    const auto table = materials_with(R"([material]
        door = { base = false, density = 700 }
        fast_pump = { base = "pump", spread = 1 }
        magnet = { base = "magnet", density = 700 })");
    const auto behavior_of = [&](const char* name) { return table->require(name, {}).behavior; };
    CHECK(behavior_of("door") == Behavior::Solid);
    CHECK(behavior_of("fast_pump") == Behavior::Pump);
    CHECK(behavior_of("magnet") == Behavior::Magnet);
    CHECK(
        mentions(refusal_of([] { materials_with("[material.goo]\nbase = 'watre'"); }), "Did you mean 'water'"));
}

TEST_CASE("A material that starts afresh takes no reactions of the built-in one") {
    const bool is_afresh = GENERATE(false, true);
    Lab lab({40, 40}, {.materials = std::string("[material.quicklime]\nbehavior = 'powder'\n") +
                                    (is_afresh ? "base = false" : "")});
    lab.box("water", {0, 30}, {40, 10}).box("quicklime", {5, 20}, {5, 5}).run(200);
    CHECK((lab.counts() == Counts{{"water", 400}, {"quicklime", 25}}) == is_afresh);
}

TEST_CASE("Every name and tag in the built-in files matches something") {
    for (const EmbeddedFile& file : embedded_files())
        CHECK_NOTHROW(materials_with()->check_selectors(file.path));
}

TEST_CASE("What a file needs counts only where nothing else defines it") {
    const auto materials = materials_with(
        "[material.goo]\nshatters_into = 'crust'\n[needs.material.crust]\ndensity = "
        "7\n[needs.material.sand]\ndensity = 7");
    CHECK(materials->find("crust")->density == 7);
    CHECK(materials->find("sand")->density == materials_with()->find("sand")->density);
}

}  // namespace scree::test
