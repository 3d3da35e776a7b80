#include "support/scripts.hpp"
#include "app/device.hpp"
#include "scree/files/materials/material_file.hpp"

namespace scree::test {
namespace {

/// Writes a file with a time that differs from its last one, however coarse the file system's clock is.
void rewrite(const Folder& home, const std::string& name, const std::string& text) {
    const auto before = std::filesystem::last_write_time(home.path(name));
    std::filesystem::last_write_time(home.write(name, text), before + std::chrono::seconds(2));
}

void replace_code(Device& device, const std::string& code) {
    if (!device.gui().is_typing()) {
        // The field is drawn after the button of the same name that shows it.
        device.press("Script");
        REQUIRE(device.gui().is_typing_code());
    }
    device.gui().set_text(code);
    device.frames(70);
}

}  // namespace

TEST_CASE("A script that is typed in the editor takes effect, pauses at its error, and can be undone") {
    const Folder home;
    Device device(home, GENERATE(laptop, phone));
    Game& game = device.session.game;
    device.session.editor.choose_material("stone");
    device.session.catalogue_editor.copy("goo");
    game.act(Draw{.patches = {{"goo", Rect{5, 5, 6, 6}}}});
    device.session.ui.show_material_editor = true;
    device.frames(3);
    device.press("Script");
    game.paused = false;

    replace_code(device, "function update(atom)\nprint('hello'");
    CHECK(game.catalogue().find("goo")->script.empty());
    replace_code(device, "function update(atom)\nprint('hello')\natom:sett()\nend");
    CHECK(game.paused);
    CHECK(mentions(device.session.notices.all().back().text, "The script of goo, line 3"));
    CHECK(game.console.lines().back().printed.text == "hello");

    const std::string mended = "function update(atom)\natom:set(0, 0, 'gold')\nend";
    replace_code(device, mended);
    CHECK_FALSE(game.paused);
    CHECK(device.desk.count("gold") == 1);
    device.key(GLFW_KEY_ESCAPE);
    CHECK_FALSE(device.gui().is_typing());
    CHECK(MaterialSources({}, home.path("data")).read()->find("goo")->script.text() == mended);

    game.paused = true;
    game.undo();
    device.frames(3);
    CHECK(device.desk.count("goo") == 1);
    CHECK(mentions(game.catalogue().find("goo")->script.text(), "sett"));
}

TEST_CASE("A script that does not load is still kept when its field is left") {
    const Folder home;
    Device device(home, laptop);
    device.session.ui.show_material_editor = true;
    device.frames(3);
    device.click("Script");
    replace_code(device, "function update(");
    device.key(GLFW_KEY_ESCAPE);
    CHECK(MaterialSources({}, home.path("data")).read()->find("sand")->script.text() == "function update(");
}

TEST_CASE("A new line of a script is indented as the one before") {
    const Folder home;
    Device device(home, laptop);
    device.session.ui.show_material_editor = true;
    device.frames(3);
    device.click("Script");
    replace_code(device, "function update(atom)\n  local a");
    device.key(GLFW_KEY_END, {.control = true});
    for (const char* letters : {"\n", "end"}) device.type(letters);
    device.key(GLFW_KEY_ESCAPE);
    CHECK(device.session.game.catalogue().find("sand")->script.text() ==
          "function update(atom)\n  local a\n  end");
}

TEST_CASE("A puzzle is written in the window, and its best score is kept") {
    const Folder home;
    Device device(home, laptop);
    Game& game = device.session.game;
    game.act(Challenge{.title = "Mine", .is_draft = true});
    device.session.ui.show_challenge_editor = true;
    device.frames(3);
    device.click("Script");
    game.paused = false;
    for (const int score : {7, 9, 4}) {
        replace_code(device,
                     fmt::format("function tick(world) world:score({}, 'eggs') world:win() end", score));
        CHECK_FALSE(game.world().challenge.is_won());
        device.click("Start it");
        CHECK(game.world().challenge.is_won());
        CHECK(device.session.wins.best_score("Mine")->amount == std::min(7, score));
    }
    CHECK(parse_settings(write_settings(device.session.settings), "settings").best_scores.at("Mine") ==
          Score{4, "eggs"});
}

TEST_CASE("The Lua files of a mod and of a scene reload when they are saved") {
    const Folder home;
    const auto turning_to = [](const std::string& name) { return update_of("atom:set(0, 0, '" + name + "')"); };
    home.write("goo.lua", update_of(""));
    home.write("own.lua", update_of(""));
    home.write("scene.lua", "function start(world) world:say('one') end");
    const std::string scene =
        "size = [64, 64]\nscript_file = 'scene.lua'\n[material.own]\nscript_file = 'own.lua'";
    Desk desk(home, parse_scene(scene, home.path("scene.toml"), *materials_with()));
    Game& game = desk.session.game;
    desk.session.opener.open_file(home.write("mod.toml", "[material.goo]\nscript_file = 'goo.lua'"));
    desk.wait(1);
    game.act(Draw{.patches = {{"goo", Rect{0, 0, 1, 1}}, {"own", Rect{9, 9, 10, 10}}}});

    rewrite(home, "goo.lua", "function update(");
    desk.wait(1);
    CHECK(mentions(desk.session.notices.all().back().text, "goo.lua:1: the script of goo"));
    rewrite(home, "goo.lua", "\xEF\xBB\xBF" + turning_to("gold") + "\r\n");
    rewrite(home, "own.lua", turning_to("iron"));
    rewrite(home, "scene.lua", "function start(world) world:say('two') end");
    desk.wait(1);
    desk.run(2);
    CHECK(desk.at({0, 0}) == "gold");
    CHECK(desk.at({9, 9}) == "iron");
    CHECK(game.world().challenge.script.message == "two");
    game.reset();
    CHECK(game.world().challenge.script.message == "two");

    game.sources().install(home.path("mod.toml"));
    std::filesystem::remove(home.path("goo.lua"));
    CHECK(mentions(MaterialSources({}, home.path("data")).read()->find("goo")->script.text(), "gold"));
}

TEST_CASE("Only a scene or a material file on the disk can name a Lua file, and nothing else") {
    const Folder home;
    const std::string lua = home.write("a.lua", update_of(""));
    MaterialLibrary library;
    CHECK(mentions(
        refusal_of([&] { parse_materials("[material.a]\nscript_file = '" + lua + "'", "code", library); }),
        "not a known key"));
    const auto refusal_for = [&](const std::string& keys) {
        return refusal_of(
            [&] { parse_scene("size = [16, 16]\n" + keys, home.path("s.toml"), *materials_with()); });
    };
    CHECK(mentions(refusal_for("script_file = 'notes.txt'"),
                   "s.toml:2: 'script_file' must name a file that ends in .lua"));
    CHECK(mentions(refusal_for("script_file = 'missing.lua'"), "missing.lua"));
    CHECK(mentions(refusal_for("script_file = 'a.lua'"),
                   "a.lua:1: the script of the scene, line 1: it has no function start"));
    CHECK(mentions(refusal_for("script = '" + std::string(70'000, ' ') + "'"), "longer than 65536"));
}

TEST_CASE("Renaming a material renames it in scripts") {
    const Folder home;
    Desk desk(home);
    desk.session.catalogue_editor.copy("goo");
    MaterialLibrary draft = desk.session.game.catalogue().library();
    draft.find("goo")->script = Script(update_of("atom:set(1, 0, \"goo\") local good = 'goo'"));
    desk.session.catalogue_editor.edit(draft);
    desk.session.catalogue_editor.rename("slop");
    CHECK(desk.session.game.catalogue().find("slop")->script.text() ==
          update_of("atom:set(1, 0, \"slop\") local good = 'slop'"));
}

}  // namespace scree::test
