// The GPU engine, on whatever OpenGL 4.3 there is. The sanitizers cannot see into a driver, so these count as
// long.
#include "app/input/actions.hpp"
#include "gpu/reference.hpp"
#include "scree/render/offscreen.hpp"
#include "support/desk.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

Offscreen computing() {
    return {Offscreen::Version::ForComputing, "this test"};
}

}  // namespace

TEST_CASE("The GPU and the processor give the rules one result", "[long]") {
    const Offscreen context = computing();
    const std::uint64_t seed = static_cast<std::uint64_t>(GENERATE(range(0, seeds(2))));
    gpu::Engine engine(gpu::Schedule::Pull);
    Reference reference;
    const Setup setup{.seed = seed, .edges = seed % 2 == 0 ? Edges::Open : Edges::Closed};
    Lab card({100, 80}, setup);
    Lab processor({100, 80}, setup);
    for (Lab* lab : {&card, &processor}) {
        for (const std::string& material : every_material()) lab->draw(material, Rect{0, 0, 100, 80}, 0.003);
        lab->hot_box("wood", {40, 60}, {30, 10}, 900).box("water", {0, 30}, {30, 40});
    }
    card.sandbox().hand_to(&engine);
    processor.sandbox().hand_to(&reference);
    const Rect all = card.world().grid.bounds();
    for (int tick = 1; tick <= 50; ++tick) {
        for (Lab* lab : {&card, &processor}) {
            lab->sandbox().tick();
            lab->sandbox().refresh(all);
        }
        all.for_each([&](Point cell) {
            if (card.world().grid.get(cell) == processor.world().grid.get(cell)) return;
            FAIL("tick " << tick << ", " << card.name_at(cell) << " at " << cell.x << ", " << cell.y);
        });
        REQUIRE(card.hash() == processor.hash());
    }
}

TEST_CASE("Both schedules keep every atom across tiles, and then sleep", "[long]") {
    const Offscreen context = computing();
    gpu::Engine engine(GENERATE(gpu::Schedule::Pull, gpu::Schedule::Atomic));
    Lab lab({90, 24});
    for (const char* material : {"oil", "water", "sand"}) lab.draw(material, Rect{30, 0, 50, 16}, 0.3);
    const Counts before = lab.counts();
    lab.sandbox().hand_to(&engine);
    for (int tick = 0; tick < 1500 && !lab.sandbox().at_rest(); ++tick) lab.sandbox().tick();
    CHECK(lab.sandbox().at_rest());
    lab.sandbox().hand_to(nullptr);
    CHECK(lab.counts() == before);
    CHECK(lab.extent("oil").right > 70);
}

TEST_CASE("On the GPU a player paints, undoes, copies, resets and comes back", "[long]") {
    const Offscreen context = computing();
    const Folder home;
    Desk desk(home, {.size = {120, 32}});
    auto& game = desk.session.game;
    const auto sand_in = [&](Rect area) {
        int count = 0;
        game.world_at(area);
        area.for_each([&](Point cell) { count += desk.at(cell) == "sand" ? 1 : 0; });
        return count;
    };
    const Rect floor{0, 22, 120, 32};
    action_named("GPU engine").run(desk.session);
    REQUIRE(game.gpu() != nullptr);
    desk.use(ToolId::Rectangle, {20, 20}, {39, 39});
    desk.run(40);
    CHECK(sand_in(floor) == 100);
    desk.use(ToolId::Rectangle, {200, 20}, {219, 39});
    desk.run(40);
    game.undo();
    CHECK(sand_in(floor) == 100);
    game.redo();
    CHECK(sand_in(floor) == 200);
    CHECK_FALSE(game.act(Blast{{5, 5}, 10}));
    game.reset();
    CHECK(sand_in(floor) == 0);
    game.undo();
    REQUIRE(game.gpu() != nullptr);
    desk.use(ToolId::Rectangle, {120, 20}, {139, 39});
    action_named("GPU engine").run(desk.session);
    desk.run(40);
    CHECK(sand_in(floor) == 300);
}

TEST_CASE("A world that is too large for the GPU goes on on the CPU", "[long]") {
    const Offscreen context = computing();
    const Folder home;
    Desk desk(home, {.size = {Grid::largest_side, Grid::largest_side}});
    desk.session.game.choose_engine(gpu::Schedule::Pull);
    // A GPU with 4 GB to spare may hold it.
    CHECK((desk.session.game.gpu() != nullptr || mentions(desk.session.notices.all().back().text, "CPU")));
    desk.run(1);
    CHECK(desk.session.world().tick == 1);
}

}  // namespace scree::test
