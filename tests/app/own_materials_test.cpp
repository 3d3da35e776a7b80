#include "scree/files/materials/material_file.hpp"
#include "scree/files/saves/share_code.hpp"
#include "support/catch.hpp"
#include "support/desk.hpp"
#include "support/full_disk.hpp"

namespace scree::test {
namespace {

const std::string slime_mod = R"(
[material.slime]
when_hot = { at = 120, into = { crust = 0.7, steam = 0.3 } }
[material.crust]
density = 321
[[reaction]]
between = ["crust", "water"]
into = ["empty", "water"])";

/// Edits a material of the open world, as the editor does.
void edit(Desk& desk, const std::string& name,
          const std::function<void(Material&, std::vector<Reaction>&)>& change) {
    desk.session.editor.choose_material(name);
    MaterialLibrary draft = desk.session.game.catalogue().library();
    change(*draft.find(name), draft.reactions);
    desk.session.catalogue_editor.edit(draft);
}

void set_density(Desk& desk, const std::string& name, double density) {
    edit(desk, name, [&](Material& material, auto& /*reactions*/) { material.density = density; });
}

void copy(Desk& desk, const std::string& original, const std::string& name) {
    desk.session.editor.choose_material(original);
    desk.session.catalogue_editor.copy(name);
}

/// The materials that a window would start with.
SharedCatalogue stored_at(const Folder& home) {
    MaterialSources sources({}, home.path("data"));
    SharedCatalogue catalogue = sources.read();
    CHECK(sources.take_complaints().empty());
    return catalogue;
}

/// Returns the reaction that applies between two materials.
Reaction reaction_of(const SharedCatalogue& catalogue, const std::string& first, const std::string& second) {
    const auto table = MaterialTable::of(catalogue, std::array{first, second});
    const Reaction* reaction = table->reaction(table->id_of(first), table->id_of(second));
    if (reaction == nullptr) reaction = table->reaction(table->id_of(second), table->id_of(first));
    return reaction != nullptr ? *reaction : Reaction{.chance = Chance(0)};
}

}  // namespace

TEST_CASE("A player's own material outlasts a restart, and can be renamed and deleted") {
    const Folder home;
    {
        Desk desk(home);
        desk.session.editor.choose_material("steel");
        desk.session.catalogue_editor.copy("My Alloy");
        MaterialLibrary draft = desk.session.game.catalogue().library();
        draft.materials.back().density = 123;
        draft.reactions.push_back({.between = {Selector{"my_alloy"}, Selector{"oil"}}, .heating = 5});
        desk.session.catalogue_editor.edit(draft);
    }
    {
        Desk desk(home);
        CHECK(desk.session.game.catalogue().require("my_alloy", {}).density == 123);
        desk.session.editor.choose_material("my_alloy");
        desk.drag({50, 50}, {50, 50});
        CHECK(desk.session.settings.recent.front() == "my_alloy");
        desk.session.catalogue_editor.rename("sand");
        CHECK(mentions(desk.session.notices.all().back().text, "taken"));
        desk.session.catalogue_editor.rename("mithril");
        CHECK(desk.at({25, 25}) == "mithril");
    }
    {
        Desk desk(home);
        CHECK(desk.session.game.catalogue().find("my_alloy") == nullptr);
        CHECK(desk.session.game.catalogue().reactions().back().between[0].name == "mithril");
        desk.session.editor.choose_material("mithril");
        desk.drag({50, 50}, {50, 50});
        desk.session.catalogue_editor.remove();
        CHECK(desk.at({25, 25}) == "mithril");
    }
    CHECK(stored_at(home)->find("mithril") == nullptr);
}

TEST_CASE("A world with another version of a material never overwrites the player's") {
    const Folder home;
    Desk desk(home);
    copy(desk, "sand", "goo");
    const Save older{desk.session.game.timeline().save()};
    edit(desk, "goo", [](Material& goo, std::vector<Reaction>& reactions) {
        goo.density = 500;
        reactions.push_back({.between = {Selector{"goo"}, Selector{"oil"}}, .heating = 5});
    });
    const std::string stored = home.read("data/materials/goo.toml");
    if (GENERATE(false, true))
        desk.session.opener.open(older);
    else
        desk.session.paste(
            share_code(Lab({32, 32}, {.materials = "[material.goo]"}).box("goo", {}, {1, 1}).sandbox()));
    set_density(desk, "water", 900);
    CHECK(home.read("data/materials/goo.toml") == stored);
    CHECK(desk.session.game.catalogue().find("goo")->density != 500);

    edit(desk, "goo", [](Material& goo, auto& /*reactions*/) { goo.glow = 0.5; });
    CHECK(desk.session.game.catalogue().find("goo")->density != 500);
    CHECK(stored_at(home)->find("goo")->glow == 0.5);
    CHECK(stored_at(home)->find("goo")->density == 500);
    CHECK(reaction_of(stored_at(home), "goo", "oil").heating == 5);
}

TEST_CASE("A material keeps what it refers to, and gives way to the mod when that is there") {
    const Folder home;
    {
        Desk desk(home);
        desk.session.opener.open_file(home.write("slime.toml", slime_mod));
        desk.wait(1);
        copy(desk, "slime", "ooze");
    }
    CHECK(stored_at(home)->find("ooze")->when_hot.value().into.shares.size() == 2);
    CHECK(stored_at(home)->find("crust")->density == 321);
    CHECK(reaction_of(stored_at(home), "crust", "water").chance.possible());
    CHECK(stored_at(home)->find("slime") == nullptr);
    MaterialSources sources({home.write("newer.toml", "[material.crust]\ndensity = 9")}, home.path("data"));
    CHECK(sources.read()->find("crust")->density == 9);
}

TEST_CASE("Two windows see each other's materials, and erase none") {
    const Folder home;
    Desk first(home);
    Desk second(home);
    copy(first, "sand", "goo");
    copy(second, "water", "жижа/1");
    copy(second, "water", "con");
    first.wait(1);
    for (const char* name : {"goo", "жижа/1", "con"}) {
        CHECK(first.session.game.catalogue().find(name) != nullptr);
        CHECK(stored_at(home)->find(name) != nullptr);
    }
    set_density(second, "goo", 77);
    first.wait(1);
    first.session.game.undo();
    first.session.game.undo();
    first.session.game.undo();
    CHECK(stored_at(home)->find("goo")->density == 77);
}

TEST_CASE("Undo and redo in the editor reach the files") {
    const Folder home;
    Desk desk(home);
    Session& session = desk.session;
    std::vector<std::uint64_t> states{hash_of(stored_at(home)->library())};
    const auto after = [&](const auto& action) {
        action();
        desk.wait(1);
        REQUIRE(states.back() != hash_of(stored_at(home)->library()));
        states.push_back(hash_of(stored_at(home)->library()));
    };
    after([&] { copy(desk, "sand", "goo"); });
    after([&] {
        edit(desk, "stone", [](Material& stone, auto& /*reactions*/) { stone.shatters_into.name = "goo"; });
    });
    after([&] {
        session.editor.choose_material("goo");
        session.catalogue_editor.rename("grit");
    });
    CHECK(stored_at(home)->find("stone")->shatters_into.name == "grit");
    after([&] { session.catalogue_editor.remove(); });
    for (std::size_t step = states.size() - 1; step-- > 0;) {
        session.game.undo();
        desk.wait(1);
        CHECK(hash_of(stored_at(home)->library()) == states[step]);
    }
    for (std::size_t step = 1; step < states.size(); ++step) {
        session.game.redo();
        desk.wait(1);
        CHECK(hash_of(stored_at(home)->library()) == states[step]);
    }
}

TEST_CASE("An edit of a built-in material is kept as the keys that changed, and Restore undoes it") {
    const Folder home;
    Desk desk(home);
    set_density(desk, "sand", 500);
    CHECK(home.read("data/materials/sand.toml") == "[material.sand]\ndensity = 500.0\n\n");
    // The first of acid's reactions is with a tag, and narrower ones follow it.
    edit(desk, "acid", [](Material& /*acid*/, std::vector<Reaction>& reactions) {
        std::ranges::find_if(reactions, [](const Reaction& each) { return each.involves("acid"); })->heating =
            33;
    });
    CHECK(hash_of(stored_at(home)->library()) == hash_of(desk.session.game.catalogue().library()));

    for (const char* name : {"sand", "acid"}) {
        desk.session.editor.choose_material(name);
        desk.session.catalogue_editor.restore();
    }
    CHECK(contents_of(home.path("data/materials")).empty());
    CHECK(hash_of(desk.session.game.catalogue().library()) == hash_of(builtin_library()));
}

TEST_CASE("A reaction that is given another partner stops with its old one") {
    const Folder home;
    Desk desk(home);
    REQUIRE(reaction_of(materials_with(), "salt", "water").chance.possible());
    edit(desk, "salt", [](Material& /*salt*/, std::vector<Reaction>& reactions) {
        for (Reaction& reaction : reactions)
            for (Selector& side : reaction.between)
                if (reaction.involves("salt") && side.name == "water") side.name = "oil";
    });
    CHECK_FALSE(reaction_of(stored_at(home), "salt", "water").chance.possible());
    CHECK(reaction_of(stored_at(home), "salt", "oil").chance.possible());
}

TEST_CASE("An edit of a material that only the world has is kept with that world") {
    const Folder home;
    Desk desk(home);
    desk.session.paste(
        share_code(Lab({32, 32}, {.materials = "[material.goo]"}).box("goo", {}, {1, 1}).sandbox()));
    set_density(desk, "goo", 5);
    CHECK(desk.session.game.catalogue().find("goo")->density == 5);
    CHECK(desk.session.autosaver.world().is_modified);
    CHECK(stored_at(home)->find("goo") == nullptr);
}

TEST_CASE("A file of the player's that is broken is never overwritten, and costs no other") {
    const Folder home;
    std::filesystem::create_directories(home.path("data/materials"));
    home.write("data/materials/goo.toml", "[material.goo]\nbase = false\ndensity = ");
    home.write("data/materials/grit.toml",
               "[material.grit]\nbase = false\nburns_into = 'gone'\nseeks = 'nothing'");
    Desk desk(home);
    CHECK(mentions(desk.session.notices.all().front().text, "goo.toml:3"));
    copy(desk, "grit", "goo");
    CHECK(home.read("data/materials/goo.toml").ends_with("density = "));
    CHECK(Desk(home).session.game.catalogue().find("goo") != nullptr);
}

TEST_CASE("A material that cannot be written stays in the game, holds up quitting, and is written later") {
    const Folder home;
    Desk desk(home);
    {
        const FullDisk full;
        copy(desk, "sand", "goo");
        desk.wait(5);
        desk.session.shutdown.request();
    }
    CHECK(mentions(desk.session.shutdown.failure(), "Your material 'goo'"));
    desk.wait(5);
    CHECK(stored_at(home)->find("goo") != nullptr);
}

TEST_CASE("The editor's file of format 2 opens as it was, with those that it had set aside") {
    const Folder home;
    std::filesystem::create_directories(home.path("data"));
    std::filesystem::copy(SCREE_SOURCE_DIR "/tests/samples/version-2/my materials.toml", home.path("data"));
    home.write("data/my materials, unread 1.toml",
               "[material.ooze]\nshatters_into = 'crust'\nburns_into = 'scree_quicklime'\n[material.goo]");
    for (int start = 0; start < 2; ++start) {
        const SharedCatalogue materials = stored_at(home);
        CHECK(materials->find("goo")->density == 500);
        CHECK(materials->find("goo")->behavior == Behavior::Powder);
        CHECK(materials->find("my_alloy")->shatters_into.name == "goo");
        CHECK(materials->find("ooze")->burning.into.shares.at(0).material.name == "quicklime");
        CHECK(reaction_of(materials, "goo", "water").chance.parts() == Chance(0.25).parts());
    }
    MaterialSources sources({home.write("slime.toml", slime_mod)}, home.path("data"));
    CHECK(sources.read()->find("ooze")->shatters_into.name == "crust");
    CHECK(std::filesystem::exists(home.path("data/my materials.toml.old")));
}

TEST_CASE("A stamp's materials win over the program's, but not over a world's own or over a later edit") {
    const Folder home;
    const auto stamp_of = [&](const std::string& density) {
        Lab lab({32, 32}, {.materials = "[material.stone]\ndensity = " + density});
        return home.write(density + ".stamp",
                          encode_stamp(copy_from(lab.box("stone", {}, {2, 2}).world(), {0, 0, 4, 4})));
    };
    Desk desk(home, {.size = {200, 100}, .draws = {{0, Draw{.patches = {{"stone", Rect{0, 0, 1, 1}}}}}}});
    const auto density_after_pasting = [&] {
        desk.use(ToolId::Paste, {100, 100}, {100, 100});
        return desk.session.game.catalogue().find("stone")->density;
    };
    desk.session.opener.open_file(stamp_of("7"));
    CHECK(density_after_pasting() == 7);
    desk.session.opener.open_file(stamp_of("9"));
    CHECK(density_after_pasting() == 7);
    CHECK(mentions(desk.session.notices.all().back().text, "its own stone"));
    desk.session.game.undo();
    desk.session.game.undo();
    CHECK(desk.count("stone") == 1);

    desk.session.editor.clipboard.selection = {0, 0, 2, 2};
    desk.session.editor.clipboard.copy(desk.session.game);
    set_density(desk, "stone", 55);
    CHECK(density_after_pasting() == 55);
}

TEST_CASE(
    "A world's own material gives way neither to a new one of the player's, nor to a stamp's while it holds "
    "some") {
    const Folder home;
    const bool holds_goo = GENERATE(true, false);
    const Folder friends_home;
    Desk friends(friends_home);
    copy(friends, "stone", "goo");
    set_density(friends, "goo", 7);
    if (holds_goo) friends.session.game.act(Draw{.patches = {{"goo", Rect{0, 0, 2, 2}}}});
    Desk desk(home);
    desk.session.opener.open_file(
        home.write("a.scree", encode(FileKind::Save, friends.session.game.timeline().save(), {})));
    const auto density = [&] { return desk.session.game.catalogue().find("goo")->density; };

    Desk other(home);
    copy(other, "stone", "goo");
    set_density(other, "goo", 500);
    other.session.game.act(Draw{.patches = {{"goo", Rect{0, 0, 2, 2}}}});
    desk.session.game.reload_materials();
    CHECK(density() == 7);

    desk.session.opener.open_file(
        home.write("goo.stamp", encode_stamp(copy_from(other.session.world(), {0, 0, 4, 4}))));
    desk.use(ToolId::Paste, {100, 100}, {100, 100});
    CHECK(density() == (holds_goo ? 7 : 500));
    CHECK(std::ranges::any_of(desk.session.notices.all(), [](const auto& notice) {
              return mentions(notice.text, "its own goo");
          }) == holds_goo);
}

TEST_CASE("An edit of the player's material is kept with a world from the library too") {
    const Folder home;
    const auto newest = [&] { return Library(home.path("data")).list(Library::Section::Worlds).at(0).file; };
    Desk first(home);
    first.session.game.act(Draw{.patches = {{"stone", Rect{0, 0, 2, 2}}}});
    REQUIRE(first.session.shutdown.finish());
    Desk second(home);
    second.session.opener.open_file(newest());
    set_density(second, "stone", 500);
    REQUIRE(second.session.shutdown.finish());
    Desk third(home);
    third.session.opener.open_file(newest());
    CHECK(third.session.game.catalogue().find("stone")->density == 500);
}

TEST_CASE("A file with a wrong key is set aside when its material is edited again") {
    const Folder home;
    const std::string text = "[material.sand]\ndensty = 5";
    std::filesystem::create_directories(home.path("data/materials"));
    home.write("data/materials/sand.toml", text);
    Desk desk(home);
    set_density(desk, "sand", 500);
    set_density(desk, "sand", 600);
    CHECK(stored_at(home)->find("sand")->density == 600);
    CHECK(read_file(home.path("data/materials/sand.toml.unread"), SIZE_MAX) == text);
    CHECK(contents_of(home.path("data/materials")).size() == 2);
}

}  // namespace scree::test
