#include "scree/files/saves/world_file.hpp"
#include "scree/game/hash.hpp"
#include "scree/game/playback.hpp"
#include "scree/game/timeline.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("A change of materials is a step of a recording, which is stored, played back and rewound") {
    Workers workers(1);
    Timeline played(workers, {.records = true});
    played.open(Scene{.size = {32, 32}}, materials_with("[material.goo]\nbehavior = 'solid'"));
    played.perform(Draw{.patches = {{"goo", Rect{4, 4, 12, 8}}}});
    for (int tick = 0; tick < 10; ++tick) played.tick();
    played.redefine({materials_with("[material.grit]\nbehavior = 'powder'"), {"goo", "grit"}});
    for (int tick = 0; tick < 70; ++tick) played.tick();
    REQUIRE(count_of(played.world(), "grit") == 32);
    REQUIRE(played.world().grid.material({8, 5}) == empty_id);

    const Recording recording = decode(encode(FileKind::Recording, played.recording(), {}), "a recording");
    CHECK(recording.takes.size() == 1);
    Timeline watched(workers, {.budget = 0});
    Playback playback(recording, watched);
    while (!playback.is_over()) playback.advance(watched);
    CHECK_FALSE(playback.departure());
    CHECK(hash_of(watched.sandbox()) == hash_of(played.sandbox()));

    played.travel(5);
    CHECK(count_of(played.world(), "goo") == 32);
}

}  // namespace scree::test
