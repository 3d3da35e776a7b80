#include "scree/world/joint_picture.hpp"

#include <set>

#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

std::set<std::pair<int, int>> cells_of_joints(const World& world, Rect area) {
    std::set<std::pair<int, int>> cells;
    paint_joints(world, area, [&](Point cell, Color /*color*/) { cells.insert(by_column(cell)); });
    return cells;
}

}  // namespace

TEST_CASE("A rope is drawn without gaps at any slope, and only within the area asked for") {
    const int seed = GENERATE(range(0, seeds(40)));
    CAPTURE(seed);
    Random random(seed);
    const Point load{100, 100};
    const Point hook = seed < 4 ? load + four_neighbors[seed] * 80 : Point{random.pick(200), random.pick(80)};
    Lab lab({200, 200});
    lab.body("iron", load - Point{3, 3}, {7, 7}).sandbox().perform(Join{JointKind::Rope, load, hook});
    const auto cells = cells_of_joints(lab.world(), lab.world().grid.bounds());
    // The points of the line are taken at whole cells along the axis in which it runs farther.
    const int steps = std::max(std::abs(hook.x - load.x), std::abs(hook.y - load.y));
    for (int step = 0; step <= steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        REQUIRE(cells.contains(by_column(cell_at(center_of(load) + to_vec(hook - load) * share))));
    }
    CHECK(static_cast<float>(cells.size()) < 2.2F * length(to_vec(hook - load)) + 50);

    const Rect part{70, 60, 130, 95};
    auto expected = cells;
    std::erase_if(expected, [&](const auto& cell) { return !part.contains({cell.first, cell.second}); });
    CHECK(cells_of_joints(lab.world(), part) == expected);
}

TEST_CASE("Every kind of joint shows") {
    const auto kind = static_cast<JointKind>(GENERATE(range(0, static_cast<int>(joint_names.size()))));
    CAPTURE(name_of(kind));
    Lab lab({120, 120});
    lab.body("wood", {20, 50}, {21, 21}).body("wood", {70, 50}, {21, 21});
    if (kind == JointKind::Gear)
        for (const Point hub : {Point{30, 60}, Point{80, 60}})
            lab.sandbox().perform(Join{JointKind::Pin, hub, hub});
    const std::size_t before = cells_of_joints(lab.world(), lab.world().grid.bounds()).size();
    Join join{kind, {30, 60}, {80, 60}, usual_settings(kind)};
    if (kind == JointKind::Piston) join.settings.limits = {0, 20};
    lab.sandbox().perform(join);
    CHECK(cells_of_joints(lab.world(), lab.world().grid.bounds()).size() >= before + 9);
}

}  // namespace scree::test
