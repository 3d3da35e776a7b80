#include <fmt/format.h>

#include "scree/files/materials/material_file.hpp"
#include "scree/files/opening.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/game/playback.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

std::string mod_of(int count) {
    std::string mod;
    for (int index = 0; index < count; ++index)
        mod += fmt::format("[material.m{}]\ndensity = {}\n", index, 500 + index);
    return mod;
}

Draw dot_of(int index) {
    return {.patches = {{fmt::format("m{}", index), Rect::sized({index % 60, index / 60}, {1, 1})}}};
}

}  // namespace

TEST_CASE("A world reaches what its materials can become, and no more") {
    const SharedCatalogue catalogue = materials_with();
    const auto reaches = [&](const std::vector<std::string>& names, const char* product) {
        return std::ranges::count(catalogue->reach(names),
                                  catalogue->index_of(catalogue->require(product, {}))) > 0;
    };
    CHECK(reaches({"sand"}, "shards"));
    CHECK(reaches({"cement", "ice"}, "concrete"));
    CHECK_FALSE(reaches({"cement"}, "concrete"));
}

TEST_CASE("A world takes materials from a mod of thousands as it goes, through undo and a recording") {
    Workers workers(1);
    Timeline timeline(workers, {.records = true});
    timeline.open({.size = {64, 64}}, materials_with(mod_of(3000)));
    timeline.perform(Draw{.patches = {{"sand", Rect{0, 50, 64, 52}}}});
    for (int index = 0; index < 3000; index += 100) {
        timeline.mark();
        timeline.perform(dot_of(index));
        timeline.tick();
    }
    CHECK(count_of(timeline.world(), "m2900") == 1);
    timeline.undo();
    CHECK(count_of(timeline.world(), "m2900") == 0);
    CHECK(count_of(timeline.world(), "m2800") == 1);
    CHECK(count_of(timeline.world(), "sand") == 128);

    Timeline again(workers, {});
    Playback playback(decode(encode(FileKind::Recording, timeline.recording(), {}), "file"), again);
    while (!playback.is_over()) playback.advance(again);
    CHECK_FALSE(playback.departure());
    CHECK(hash_of(again.sandbox()) == hash_of(timeline.sandbox()));
}

TEST_CASE("One material too many is refused with a message, and fits once another is gone") {
    Lab lab({64, 64}, {.materials = mod_of(300)});
    int count = 0;
    std::vector<Complaint> complaints;
    while ((complaints = lab.sandbox().take_complaints()).empty()) lab.sandbox().perform(dot_of(count++));
    CHECK(count > 245);
    CHECK(mentions(complaints.back().cause, "254"));
    CHECK(std::ssize(lab.run(1).counts()) == count - 1);
    lab.box("empty", {0, 0}, {1, 1}).sandbox().perform(dot_of(299));
    CHECK(lab.count("m299") == 1);
}

TEST_CASE("What can never happen takes no room in a world") {
    const auto [mod, is_reached] = GENERATE(table<std::string, bool>({
        {"decays_into = 'far'", false},
        {"decays_into = 'far'\nlifetime = 9", true},
        {"burns_into = 'far'", false},
        {"burns_into = 'far'\nignites_at = 300", true},
        {"gives_off = 'far'", false},
        {"gives_off = 'far'\nactivity = 0.1", true},
        {"[[reaction]]\nbetween = ['near', 'empty']\ninto = ['far', 'empty']", true},
        {"[[reaction]]\nbetween = ['near', 'empty']\ninto = ['far', 'empty']\nchance = 0", false},
        {"[[reaction]]\nbetween = ['near', 'empty']\ninto = ['far', 'empty']\nresting_on = 'gold'", false},
        {"indestructible = true\n[[reaction]]\nbetween = ['solid', 'empty']\ninto = ['far', 'empty']", false},
        {"[[reaction]]\nbetween = ['near', 'empty']\ninto = ['far', 'empty']\n"
         "[[reaction]]\nbetween = ['empty', 'near']\ninto = ['empty', 'near']",
         false},
    }));
    const SharedCatalogue catalogue = materials_with("[material.far]\n[material.near]\n" + mod);
    CAPTURE(mod);
    CHECK(std::ranges::count(catalogue->reach(std::array{std::string("near")}),
                             catalogue->index_of(*catalogue->find("far"))) == (is_reached ? 1 : 0));
}

TEST_CASE("A full table never drops a product: the draw that would need one too many is refused") {
    Lab lab({64, 64}, {.materials = mod_of(300)});
    for (int index = 0; lab.sandbox().take_complaints().empty(); ++index) lab.sandbox().perform(dot_of(index));
    lab.box("empty", {0, 0}, {2, 1}).hot_box("limestone", {0, 60}, {4, 4}, 3000);
    CHECK(lab.count("limestone") == 0);
    CHECK(mentions(lab.sandbox().take_complaints().at(0).cause, "254"));
    CHECK(lab.box("empty", {0, 0}, {60, 2})
              .hot_box("limestone", {0, 60}, {4, 4}, 3000)
              .makes_within("quicklime", 99));
}

TEST_CASE("A save whose table is full opens as it was, though the program's materials would react with it") {
    MaterialLibrary library;
    parse_materials(mod_of(252) + "[material.copper]\n[material.acid]", "mod", library);
    Workers workers(1);
    Timeline timeline(workers, {});
    timeline.open({.size = {64, 64}}, checked(library));
    for (int index = 0; index < 252; ++index) timeline.perform(dot_of(index));
    timeline.perform(Draw{.patches = {{"copper", Rect{0, 20, 1, 21}}, {"acid", Rect{9, 20, 10, 21}}}});
    Timeline opened(workers, {});
    start(Save{timeline.save()}, opened, materials_with(), {});
    CHECK(hash_of(opened.sandbox()) == hash_of(timeline.sandbox()));
}

}  // namespace scree::test
