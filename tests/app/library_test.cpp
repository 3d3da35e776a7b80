#include "scree/files/file_names.hpp"
#include "support/catch.hpp"
#include "support/desk.hpp"
#include "support/full_disk.hpp"

namespace scree::test {
namespace {

using Section = Library::Section;
using Walls = std::vector<std::int64_t>;

std::vector<Library::Entry> worlds_at(const Folder& home, Section section = Section::Worlds) {
    return Library(home.path("data")).list(section);
}

std::int64_t walls_in(const std::filesystem::path& file) {
    return count_of(decode(read_file(file, SIZE_MAX), "save").end->world.restore(), "wall");
}

/// How many cells of wall each world has, from the fewest up.
Walls walls_at(const Folder& home) {
    Walls counts;
    for (const Library::Entry& entry : worlds_at(home)) counts.push_back(walls_in(entry.file));
    std::ranges::sort(counts);
    return counts;
}

/// Makes the world's wall this long.
void build(Desk& desk, int cells) {
    desk.session.game.act(Draw{.patches = {{"wall", Rect{0, 0, cells, 1}}}});
}

}  // namespace

TEST_CASE("Each world that is touched is kept, across a new world, a clear and a reset, and no other is") {
    const Folder home;
    Desk desk(home);
    desk.run(5);
    desk.wait(70);
    CHECK(worlds_at(home).empty());
    build(desk, 1);
    desk.session.opener.open(Scene{.size = {64, 64}});
    desk.session.opener.open(Scene{.size = {64, 64}});
    build(desk, 2);
    desk.session.game.clear();
    build(desk, 3);
    desk.session.opener.reset();
    build(desk, 4);
    REQUIRE(desk.session.shutdown.finish());
    CHECK(walls_at(home) == Walls{1, 2, 3, 4});
}

TEST_CASE("Undo across an opening goes on in the world that was left") {
    const Folder home;
    Desk desk(home);
    build(desk, 1);
    desk.session.opener.open(Scene{.size = {64, 64}});
    desk.session.game.undo();
    build(desk, 2);
    desk.session.opener.open(Scene{.size = {64, 64}});
    build(desk, 9);
    desk.session.game.undo();
    desk.session.game.undo();
    desk.session.game.redo();
    desk.session.game.redo();
    REQUIRE(desk.session.shutdown.finish());
    CHECK(walls_at(home) == Walls{2, 9});
}

TEST_CASE("Rewinding past a Clear goes on in the world that was cleared, and keeps the one after it") {
    const Folder home;
    Desk desk(home);
    Game& game = desk.session.game;
    build(desk, 1);
    desk.run(5);
    game.clear();
    build(desk, 7);
    desk.run(5);
    GENERATE(true, false) ? game.rewind(8) : game.travel(2);
    REQUIRE(desk.count("wall") == 1);
    build(desk, 2);
    const bool comes_back = GENERATE(true, false);
    if (comes_back) {
        game.undo();
        game.undo();
        build(desk, 8);
    }
    REQUIRE(desk.session.shutdown.finish());
    CHECK(walls_at(home) == (comes_back ? Walls{1, 8} : Walls{2, 7}));
}

TEST_CASE("Undoing all the way back to the world before does not leave the later one blank") {
    const Folder home;
    Desk desk(home);
    desk.session.opener.open(Scene{.size = {64, 64}});
    build(desk, 1);
    build(desk, 2);
    for (int step = 0; step < 3; ++step) {
        desk.session.game.undo();
        desk.wait(40);
    }
    REQUIRE(desk.session.shutdown.finish());
    CHECK(walls_at(home) == Walls{2});
}

TEST_CASE("Saving an earlier version under a name renames no other world") {
    const Folder home;
    Desk desk(home);
    for (const int cells : {1, 2}) {
        build(desk, cells);
        desk.wait(40);
    }
    const Library::Entry original = worlds_at(home).at(0);
    desk.session.opener.open_file(Library::earlier_versions(original).at(0).file);
    if (GENERATE(true, false)) build(desk, 5);
    desk.session.persistence.save(home.path("castle.scree"), FileKind::Save);
    CHECK(desk.session.autosaver.library().entry_of(original.file).name == original.name);
}

TEST_CASE("A world that is only steered is kept") {
    const Folder home;
    Desk desk(home);
    desk.session.game.steer(Steering{});
    desk.wait(40);
    CHECK(worlds_at(home).empty());
    desk.session.game.steer(Steering{{1, 0}});
    desk.wait(40);
    CHECK(worlds_at(home).size() == 1);
}

TEST_CASE("The world that was played last is offered, and goes on as itself with a few earlier versions") {
    const Folder home;
    for (int visit = 1; visit <= 9; ++visit) {
        Desk desk(home);
        REQUIRE(desk.session.opener.resume_offer().has_value() == (visit > 1));
        if (visit > 1) desk.session.opener.open_file(desk.session.opener.resume_offer().value().file);
        build(desk, visit);
        REQUIRE(desk.session.shutdown.finish());
    }
    CHECK(walls_at(home) == Walls{9});
    const std::vector<Library::Entry> earlier = Library::earlier_versions(worlds_at(home).at(0));
    REQUIRE(earlier.size() == Library::most_earlier_versions);
    CHECK(walls_in(earlier.front().file) == 8);

    Desk desk(home);
    desk.session.opener.open_file(earlier.front().file);
    build(desk, 20);
    REQUIRE(desk.session.shutdown.finish());
    CHECK(walls_at(home) == Walls{9, 20});
}

TEST_CASE("The last version of a visit outlasts an hour's play in the next") {
    const Folder home;
    const Library library(home.path("data"));
    std::filesystem::path file;
    auto time = std::filesystem::file_time_type::clock::now();
    const auto keep = [&](const std::string& contents) {
        file = library.keep(file, "World", contents);
        // All that is there already grows half a minute older.
        for (const Library::Entry& each : Library::earlier_versions(library.entry_of(file)))
            last_write_time(each.file, each.time - std::chrono::seconds(30));
    };
    for (int version = 0; version < 20; ++version) keep("early");
    keep("yesterday");
    time -= std::chrono::hours(24);
    for (const Library::Entry& each : Library::earlier_versions(library.entry_of(file)))
        last_write_time(each.file, each.time - std::chrono::hours(24));
    last_write_time(file, time);
    for (int version = 0; version < 120; ++version) keep("today");
    CHECK(std::ranges::count_if(
              Library::earlier_versions(library.entry_of(file)),
              [](const Library::Entry& each) { return read_file(each.file, SIZE_MAX) == "yesterday"; }) == 1);
}

TEST_CASE("A world at rest gets no further versions") {
    const Folder home;
    Desk desk(home);
    build(desk, 5);
    for (int minute = 0; minute < 3; ++minute) {
        desk.run(20);
        desk.wait(60);
    }
    CHECK(Library::earlier_versions(worlds_at(home).at(0)).empty());
}

TEST_CASE("Two windows that go on from one world each keep their own") {
    const Folder home;
    Desk first(home);
    build(first, 1);
    first.wait(10);
    Desk second(home);
    second.session.opener.open_file(second.session.opener.resume_offer().value().file);
    for (int round = 1; round < 10; ++round) {
        build(first, 1 + round);
        build(second, 50 + round);
        first.wait(31);
        second.wait(31);
    }
    CHECK(walls_at(home) == Walls{10, 59});
}

TEST_CASE("Two tabs that write the same version at once are both listed, and neither is ever thinned out") {
    const Folder home;
    const Library library(home.path("data"));
    const std::filesystem::path mine = library.keep(library.keep("", "World", "start"), "World", "mine");
    const std::filesystem::path theirs = mine.parent_path() / "000002-00000000.scree";
    replace_file(theirs, "theirs");
    CHECK(library.list(Section::Worlds).size() == 2);
    std::filesystem::path file = mine;
    for (int version = 0; version < 10; ++version) file = library.keep(file, "World", "later");
    CHECK(file.parent_path() != mine.parent_path());
    CHECK(exists(theirs));
}

TEST_CASE("A world is renamed, duplicated and deleted, and each of those is undone") {
    const Folder home;
    Desk desk(home);
    LibraryEditor& editor = desk.session.library_editor;
    build(desk, 3);
    const bool is_save = GENERATE(false, true);
    if (is_save)
        desk.session.storage.save(home.path("data/Untitled.scree"), FileKind::Save,
                                  desk.session.game.timeline());
    if (!is_save) desk.wait(10);
    REQUIRE(desk.session.storage.finish());
    const auto names = [&](Section section) {
        std::set<std::string> all;
        for (const Library::Entry& entry : worlds_at(home, section)) all.insert(entry.name);
        return all;
    };
    const Library::Entry castle = editor.rename(worlds_at(home).at(0), "Château v1.2");
    editor.duplicate(castle);
    editor.remove(castle);
    CHECK(names(Section::Worlds) == std::set<std::string>{"Château v1.2 copy"});
    CHECK(names(Section::Deleted) == std::set<std::string>{"Château v1.2"});
    editor.undo();
    CHECK(walls_at(home) == Walls{3, 3});
    editor.undo();
    editor.undo();
    CHECK(names(Section::Worlds) == std::set<std::string>{"Untitled"});
    editor.erase(worlds_at(home, Section::Deleted).at(0));
    CHECK(names(Section::Deleted).empty());
    CHECK(walls_at(home) == Walls{3});
}

TEST_CASE("The open world does not come back by itself once it is deleted") {
    const Folder home;
    Desk desk(home);
    desk.drag({100, 20}, {300, 20});
    desk.wait(10);
    desk.session.library_editor.remove(worlds_at(home).at(0));
    desk.run(10);
    REQUIRE(desk.session.shutdown.finish());
    CHECK(worlds_at(home).empty());
}

TEST_CASE("The autosaves and saves of formats 1 and 2 are in the library") {
    const Folder home;
    std::filesystem::create_directories(home.path("data"));
    const std::filesystem::path samples = SCREE_SOURCE_DIR "/tests/samples";
    copy(samples / "version-2/diving_bell.scree", home.path("data/autosave.scree"));
    copy(samples / "version-1/sample.scree", home.path("data/autosave-2-previous.scree"));
    copy(samples / "version-2/terrarium.scree", home.path("data/Mine.scree"));
    Desk desk(home);
    desk.session.persistence.save(home.path("data/autosave of mine.scree"), FileKind::Save);
    REQUIRE(desk.session.shutdown.finish());
    CHECK(Desk(home).session.opener.resume_offer().has_value());
    std::map<std::string, bool> kept;
    for (const Library::Entry& entry : worlds_at(home)) kept[entry.name] = entry.is_kept();
    CHECK(kept == std::map<std::string, bool>{
                      {"Diving bell", true}, {"Sample", true}, {"Mine", false}, {"autosave of mine", false}});
}

TEST_CASE("Save suggests the open world's own name, and never another's file") {
    const Folder home;
    Desk desk(home, {.title = "What: now?", .size = {64, 64}});
    const auto suggested = [&] { return desk.session.autosaver.path_to_save_as().stem().string(); };
    CHECK(suggested() == "What_ now_");
    desk.session.persistence.save(home.path("data/Castle.scree"), FileKind::Save);
    REQUIRE(desk.session.storage.finish());
    CHECK(suggested() == "Castle");
    desk.session.opener.open(Scene{.size = {64, 64}});
    CHECK(suggested() == "Untitled");
    desk.session.opener.open(Scene{.title = "Castle", .size = {64, 64}});
    CHECK(suggested() == "Castle 2");
    desk.session.opener.open_file(home.path("data/Castle.scree"));
    CHECK(suggested() == "Castle");
}

TEST_CASE("A name that Windows forbids gets its cause, and has a near one that it allows") {
    const auto [name, cause] = GENERATE(table<std::string, std::string>({{"a:b", "cannot have"},
                                                                         {"what?", "cannot have"},
                                                                         {"../up", "dot"},
                                                                         {"a\tb", "cannot have"},
                                                                         {"CON", "device"},
                                                                         {"com1.old", "device"},
                                                                         {"  ", "Type a name"},
                                                                         {std::string(300, 'a'), "too long"}}));
    CHECK(mentions(fault_in_file_name(name), cause));
    CHECK(fault_in_file_name(as_file_name(name)).empty());
    CHECK(fault_in_file_name("Замок №1 (console)").empty());
}

TEST_CASE("Quitting asks when a world cannot be written, even one that was left, and nothing is lost by it") {
    const Folder home;
    Desk desk(home);
    {
        const FullDisk full;
        build(desk, 1);
        desk.session.opener.open(Scene{.size = {64, 64}});
        build(desk, 2);
        desk.session.shutdown.request();
    }
    CHECK_FALSE(desk.session.shutdown.is_confirmed());
    CHECK(desk.session.ui.dialog == Dialog::UnsavedWork);
    CHECK(desk.session.shutdown.failure().starts_with("Untitled: cannot be written"));
    CHECK(contents_of(home.path("data/worlds")).empty());
    desk.session.shutdown.request();
    CHECK(desk.session.shutdown.is_confirmed());
    CHECK(walls_at(home) == Walls{1, 2});
}

TEST_CASE("What the library cannot take is saved to another folder") {
    const Folder home;
    home.write("data", "a file in the folder's place");
    Desk desk(home);
    build(desk, 7);
    desk.session.persistence.rescue_to(home.path("elsewhere"));
    CHECK(walls_in(home.path("elsewhere/Untitled.scree")) == 7);
    CHECK(desk.session.shutdown.finish());
}

TEST_CASE("A damaged version is reported by its world's name") {
    const Folder home;
    Desk desk(home);
    desk.session.opener.open_file(
        desk.session.autosaver.library().keep("", "Castle", "SCREEWLD and then nonsense"));
    CHECK(desk.session.notices.all().back().text.starts_with("Castle: this file is damaged"));
}

}  // namespace scree::test
