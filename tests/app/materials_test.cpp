#include "app/panels/materials/material_facts.hpp"
#include "scree/files/materials/material_search.hpp"
#include "support/catch.hpp"
#include "support/desk.hpp"

namespace scree::test {
namespace {

bool tells(const std::vector<Fact>& facts, const std::string& text) {
    return std::ranges::count(facts, text, &Fact::text) == 1;
}

bool offers(const Desk& desk, const char* name) {
    return desk.session.game.catalogue().find(name) != nullptr;
}

}  // namespace

TEST_CASE("A material's page tells what it becomes and what makes it") {
    const auto catalogue = materials_with(
        "[material.goo]\nwhen_hot = { at = 70, into = 'steam' }\n[[reaction]]\nbetween = ['sand', 'goo']\ninto "
        "= ['sand', 'glass']");
    const Material& goo = catalogue->require("goo", {});
    CHECK(tells(changes_of(goo), "Above 70 °C: becomes steam"));
    CHECK(tells(reactions_of(goo, *catalogue), "With sand: becomes glass"));
    CHECK(tells(origins_of(catalogue->require("steam", {}), *catalogue), "goo above 70 °C"));
    CHECK(tells(origins_of(catalogue->require("glass", {}), *catalogue), "sand with goo"));
}

TEST_CASE("Materials are found by name, and by traits") {
    const Catalogue& catalogue = *materials_with();
    CHECK(search_materials("Water", catalogue).front()->name == "water");
    CHECK(search_materials("cast iron", catalogue).front()->name == "cast_iron");
    const auto found = search_materials("liquid explosive", catalogue);
    REQUIRE_FALSE(found.empty());
    CHECK(found.front()->name == "nitroglycerin");
    for (const Trait& trait : traits())
        CHECK_FALSE(search_materials(std::string(trait.word), catalogue).empty());
}

TEST_CASE("Search knows ordinary words and typing slips, and puts the likeliest first") {
    const auto [words, wanted] = GENERATE(table<std::string, std::string>({{"dirt", "soil"},
                                                                           {"bomb", "tnt"},
                                                                           {"electricity", "battery"},
                                                                           {"lazer", "laser"},
                                                                           {"rain", "cloud"},
                                                                           {"faucet", "cloner"},
                                                                           {"watre", "water"},
                                                                           {"GUNPOWDRE", "gunpowder"},
                                                                           {"gun powder", "gunpowder"},
                                                                           {"gla", "glass"}}));
    const auto found = search_materials(words, *materials_with());
    REQUIRE_FALSE(found.empty());
    CHECK(found.front()->name == wanted);
}

TEST_CASE("A mod's keywords are searched too, and nonsense finds nothing") {
    const SharedCatalogue catalogue = materials_with("[material.goo]\nkeywords = ['ectoplasm']");
    const auto found = search_materials("ectoplasm", *catalogue);
    REQUIRE(found.size() == 1);
    CHECK(found.front()->name == "goo");
    CHECK(search_materials("xqzzy", *catalogue).empty());
}

TEST_CASE("Mods load at the start and as they change, and a wrong one leaves the others") {
    const Folder home;
    std::filesystem::create_directories(home.path("data/mods"));
    home.write("data/mods/a.toml", "[material.goo]\n\ndensity = 'thick'");
    home.write("data/mods/b.toml", "[material.slime]\n[material.grit]");
    Desk desk(home);
    Session& session = desk.session;
    CHECK(mentions(session.notices.all().front().text, "a.toml:3"));
    CHECK_FALSE(session.game.reload_materials());
    session.editor.choose_material("slime");
    desk.drag({50, 50}, {50, 50});

    home.write("data/mods/a.toml", "[material.goo]");
    MaterialSources::turn(session.game.sources().mods().back(), false);
    CHECK(session.game.reload_materials());
    CHECK(offers(desk, "goo"));
    CHECK_FALSE(offers(desk, "grit"));
    CHECK(desk.at({25, 25}) == "slime");
    CHECK_FALSE(offers(Desk(home), "slime"));
    MaterialSources::turn(session.game.sources().mods().back(), true);
    CHECK(offers(Desk(home), "grit"));
}

TEST_CASE("A mod that is installed lasts, and a wrong one is refused") {
    const Folder home;
    {
        Desk desk(home);
        desk.session.game.sources().install(home.write("slime.toml", "[material.slime]"));
        CHECK(mentions(refusal_of([&] {
                           desk.session.game.sources().install(home.write("bad.toml", "[material.a]\nb = 1"));
                       }),
                       "bad.toml:2"));
    }
    Desk desk(home);
    CHECK(offers(desk, "slime"));
    CHECK(desk.session.game.sources().mods().size() == 1);
}

TEST_CASE(
    "A mod that is installed under another's name erases nothing, and turns off only its earlier version") {
    const Folder home;
    MaterialSources sources({}, home.path("data"));
    for (const char* text :
         {"[material.goo]", "[material.slime]\n[material.grit]", "[material.slime]", "[material.slime]"})
        sources.install(home.write("mod.toml", text));
    const SharedCatalogue catalogue = sources.read();
    CHECK(sources.mods().size() == 3);
    CHECK(catalogue->find("goo") != nullptr);
    CHECK(catalogue->find("slime") != nullptr);
    CHECK(catalogue->find("grit") == nullptr);
}

TEST_CASE("A named material file that turns wrong is reported once") {
    const Folder folder;
    MaterialSources sources({folder.write("mod.toml", "[material.goo]")});
    CHECK(sources.read()->find("goo") != nullptr);
    folder.write("mod.toml", "[material.goo]\n\ndensity = 'thick'");
    CHECK(sources.has_changed());
    CHECK(mentions(refusal_of([&] { sources.read(); }), "mod.toml:3"));
    CHECK_FALSE(sources.has_changed());
}

TEST_CASE("Paint goes on by mouse, washes off, and comes back with undo") {
    const Folder home;
    Desk desk(home);
    const auto atom = [&] { return desk.session.world().grid.get({25, 25}); };
    desk.session.editor.choose_material("stone");
    desk.drag({50, 50}, {50, 50});
    desk.session.editor.brush.color = {0, 0, 0};
    desk.use(ToolId::Tint, {40, 50}, {60, 50});
    CHECK(atom().is_painted());
    CHECK(desk.at({32, 25}) == "empty");
    desk.drag({40, 50}, {60, 50}, {.modifiers = {.shift = true}});
    CHECK_FALSE(atom().is_painted());
    desk.session.game.undo();
    CHECK(atom().is_painted());
}

}  // namespace scree::test
