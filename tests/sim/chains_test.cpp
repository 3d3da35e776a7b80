#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

/// One is laid on the other at a temperature.
struct Link {
    std::string lower;
    std::string upper;
    std::optional<double> celsius;
    std::string product;
};

}  // namespace

TEST_CASE("Each link of the library's chains can be made") {
    static const std::vector<Link> links{
        {"coke", "iron_ore", 1400, "cast_iron"},
        {"molten_pig_iron", "oxygen", {}, "steel"},
        {"molten_steel", "chromium", {}, "stainless_steel"},
        {"charcoal", "copper_ore", 800, "copper"},
        {"copper", "molten_tin", {}, "bronze"},
        {"lead", "molten_tin", {}, "solder"},
        {"zinc", "copper", 1050, "brass"},
        {"aluminium", "rust", {}, "thermite"},
        {"slag", "quicklime", {}, "cement"},
        {"acid", "lye", {}, "brine"},
        {"lye", "oil", {}, "soap"},
        {"limestone", "empty", 2000, "quicklime"},
        {"quicklime", "water", {}, "slaked_lime"},
        {"slaked_lime", "carbon_dioxide", {}, "limestone"},
        {"sulfur", "fire", {}, "sulfur_dioxide"},
        {"water", "sulfur_dioxide", {}, "acid"},
        {"ammonia", "acid", {}, "fertilizer"},
        {"saltpeter", "charcoal", {}, "gunpowder"},
        {"copper_salt", "fire", {}, "green_flame"},
        {"strontium_salt", "fire", {}, "red_flame"},
        {"water", "potassium", {}, "violet_flame"},
        {"magnesium", "fire", {}, "white_flame"},
        {"phosphorus", "empty", {}, "white_flame"},
        {"iron", "copper_solution", {}, "copper"},
        {"lye", "chlorine", {}, "bleach"},
        {"heater", "crude_oil", 150, "gasoline"},
        {"heater", "heavy_oil", {}, "diesel"},
        {"heater", "tar", {}, "coke"},
        {"gravel", "tar", {}, "asphalt"},
        {"gasoline_vapor", "platinum", {}, "plastic"},
        {"soap", "gasoline", {}, "napalm"},
        {"molten_plastic", "carbon_dioxide", {}, "styrofoam"},
        {"mud", "grain", {}, "grass"},
        {"grain", "rock", {}, "flour"},
        {"flour", "water", {}, "dough"},
        {"yeast", "dough", {}, "risen_dough"},
        {"heater", "risen_dough", {}, "bread"},
        {"grain", "water", 90, "wort"},
        {"yeast", "wort", {}, "beer"},
        {"yeast", "juice", {}, "wine"},
        {"wine", "oxygen", {}, "vinegar"},
        {"vinegar", "milk", {}, "cheese"},
        {"heater", "corn", {}, "popcorn"},
        {"cloud", "mist", {}, "storm_cloud"},
        {"sand", "lightning", {}, "fulgurite"},
        {"magma", "water", {}, "obsidian"},
        {"magma", "snow", {}, "pumice"},
        {"magma", "empty", {}, "granite"},
        {"limestone", "magma", {}, "marble"},
        {"limestone", "water", {}, "hard_water"},
        {"sand", "hard_water", {}, "sandstone"},
        {"sandstone", "water", {}, "sand"},
        {"peat", "fire", {}, "charcoal"},
        {"soil", "rot", {}, "compost"},
        {"compost", "empty", {}, "grass"},
    };
    const Link link = GENERATE(from_range(links));
    CAPTURE(link.lower, link.upper, link.product);
    Lab lab({32, 48});
    for (const auto& [material, top] : {std::pair{link.lower, 42}, {link.upper, 36}})
        lab.sandbox().perform(
            Draw{.patches = {{material, Rect{0, top, 32, top + 6}}}, .temperature = link.celsius});
    CHECK(lab.makes_within(link.product, 6000));
}

TEST_CASE("A live graphite electrode splits brine and bauxite") {
    const auto [bath, product] =
        GENERATE(table<std::string, std::string>({{"brine", "lye"}, {"bauxite", "aluminium"}}));
    Lab lab({32, 32});
    lab.box(bath, {0, 20}, {32, 12}).box("graphite", {15, 5}, {2, 22});
    CHECK_FALSE(lab.makes_within(product, 100));
    CHECK(lab.box("battery", {15, 4}, {2, 1}).makes_within(product, 600));
}

}  // namespace scree::test
