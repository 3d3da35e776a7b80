// The GPU engine's rules, with no GPU.
#include "gpu/reference.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

Lab& pull(Lab& lab, int ticks) {
    return run_on(Reference(), lab, ticks);
}

}  // namespace

TEST_CASE("Pull passes sort a mixture, and keep every atom") {
    Lab lab({40, 40}, {.seed = static_cast<std::uint64_t>(GENERATE(range(0, seeds(2))))});
    for (const char* material : {"oil", "water", "sand", "helium"})
        lab.draw(material, Rect{0, 0, 40, 30}, 0.25);
    const Counts before = lab.counts();
    CHECK(pull(lab, 250).counts() == before);
    CHECK(lab.center("helium").y + 8 < lab.center("oil").y);
    CHECK(lab.center("oil").y + 3 < lab.center("water").y);
    CHECK(lab.center("water").y + 3 < lab.center("sand").y);
}

TEST_CASE("Pull passes level a liquid, and pile a powder evenly at its own slope", "[long]") {
    Lab pool({90, 24});
    pull(pool.box("water", {0, 4}, {18, 20}), 400);
    for (int x = 0; x < 90; ++x) CHECK(std::abs(pool.depth("water", x) - 4) <= 1);

    const auto pile = [](const std::string& powder) {
        Lab lab({81, 40});
        pull(lab.box(powder, {36, 0}, {9, 30}), 250);
        CHECK(std::abs(lab.center(powder).x - 40.5F) < 1.5F);
        return lab.extent(powder).height();
    };
    CHECK(pile("hail") + 2 < pile("flour"));
}

TEST_CASE("Nothing is pulled through a thin wall") {
    const std::string material = GENERATE("sand", "water", "helium", "carbon_dioxide");
    Lab lab({41, 41}, {.seed = static_cast<std::uint64_t>(GENERATE(range(0, seeds(1))))});
    const std::array<Point, 5> corners{{{20, 2}, {38, 20}, {20, 38}, {2, 20}, {20, 2}}};
    for (std::size_t side = 0; side < 4; ++side) lab.draw("wall", Line{corners[side], corners[side + 1]});
    for (const Point cell : pull(lab.box(material, {13, 13}, {14, 14}), 100).cells_of(material))
        REQUIRE(std::abs(cell.x - 20) + std::abs(cell.y - 20) < 18);
}

TEST_CASE("Pull passes burn, melt, react, fade and clone by the material files") {
    const auto [lower, upper, product] = GENERATE(table<std::string, std::string, std::string>({
        {"wood", "fire", "smoke"},
        {"heater", "ice", "steam"},
        {"cooler", "water", "ice"},
        {"salt", "water", "brine"},
        {"yeast", "dough", "risen_dough"},
        {"gunpowder", "lava", "fire"},
    }));
    Lab lab({16, 24});
    lab.box(lower, {0, 20}, {16, 4}).box(upper, {0, 18}, {16, 2});
    for (int tick = 0; tick < 600 && lab.count(product) == 0; tick += 5) pull(lab, 5);
    CAPTURE(product);
    CHECK(lab.count(product) > 0);
}

TEST_CASE("A pulled cloner pours paint into a void, and a melt sets as what it was") {
    Lab lab({16, 32});
    lab.box("cloner", {7, 0}, {2, 1}).box("void", {0, 31}, {16, 1});
    lab.sandbox().perform(Draw{.patches = {{"sand", Rect{7, 1, 9, 2}}}, .color = Color{1, 2, 3}});
    const std::vector<Point> grains = pull(lab, 300).cells_of("sand");
    CHECK((!grains.empty() && grains.size() < 80));
    for (const Point grain : grains) CHECK(lab.world().grid.get(grain).extras.tint == Color{1, 2, 3});

    Lab foundry({16, 16});
    CHECK(pull(foundry.hot_box("lead", {0, 14}, {16, 2}, 700), 5).count("lead") < 16);
    CHECK(pull(foundry.box("cooler", {0, 13}, {16, 1}), 300).count("lead") == 32);
}

TEST_CASE("What the GPU engine does not simulate stands still, and goes on afterward") {
    Lab lab({48, 48});
    lab.body("wood", {4, 20}, {10, 6}).box("sand", {6, 0}, {4, 4}).box("bee", {30, 10}, {1, 1});
    lab.box("battery", {30, 30}, {1, 1}).box("copper", {31, 30}, {8, 1}).run(2);
    const auto others = [&] {
        return std::tuple(lab.cells_of("wood"), lab.cells_of("bee"), lab.cells_of("copper"));
    };
    const auto before = others();
    const Counts counts = lab.counts();
    pull(lab, 60);
    CHECK(others() == before);
    CHECK(lab.count_in("sand", {4, 16, 14, 20}) > 8);
    CHECK(lab.world().grid.get({35, 30}).mode() == Mode::Live);
    CHECK(lab.run(100).extent("wood").bottom > 44);
    CHECK(lab.counts() == counts);
}

TEST_CASE("When a GPU backend fails, the world goes back to its last keyframe, and keeps what was drawn") {
    Workers workers(1);
    Reference backend;
    Timeline timeline(workers, {});
    timeline.open({.size = {32, 32}}, materials_with());
    timeline.hand_to(&backend);
    timeline.mark();
    timeline.perform(Draw{.patches = {{"sand", Rect{0, 0, 4, 4}}}});
    for (int tick = 0; tick < 20; ++tick) timeline.tick();
    backend.cause_of_failure = "lost";
    timeline.hand_to(nullptr);
    CHECK(timeline.sandbox().backend() == nullptr);
    CHECK(count_of(timeline.world(), "sand") == 16);
    CHECK(timeline.world().tick == 0);
}

}  // namespace scree::test
