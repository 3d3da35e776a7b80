#include <fmt/format.h>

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
    while (lab.sandbox().complaints().empty()) lab.sandbox().perform(dot_of(count++));
    CHECK(count > 245);
    CHECK(mentions(lab.sandbox().complaints().back(), "254"));
    CHECK(std::ssize(lab.run(1).counts()) == count - 1);
    lab.box("empty", {0, 0}, {1, 1}).sandbox().perform(dot_of(299));
    CHECK(lab.count("m299") == 1);
}

TEST_CASE("A world that filled the table in the first release still fits") {
    Lab lab({64, 64}, {.materials = mod_of(MaterialTable::most_materials - 96)});
    Draw all;
    for (const Material& material : lab.world().materials->catalogue()->materials())
        if (const int index = static_cast<int>(all.patches.size()); !material.is_newcomer)
            all.patches.push_back({material.name, Rect::sized({index % 60, index / 60}, {1, 1})});
    lab.sandbox().perform(all);
    CHECK(lab.counts().size() == MaterialTable::most_materials);
    lab.run(60);
}

}  // namespace scree::test
