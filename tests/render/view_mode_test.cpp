#include "scree/render/view_mode.hpp"

#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("The view modes show heat, speed, and the pressure under a lid") {
    Lab lab({128, 128});
    lab.box("water", {0, 78}, {128, 50})
        .box("wall", {40, 60}, {50, 50})
        .hot_box("heater", {100, 0}, {4, 4}, 600)
        .box("sand", {10, 0}, {1, 1})
        .run(6);
    const auto level = [&](ViewMode mode, Point cell) {
        return measure_field(lab.world(), mode, {0, 0, 128, 128}, 1)[cell];
    };
    CHECK(level(ViewMode::Temperature, {101, 1}) == legend_of(ViewMode::Temperature).level_of(600));
    CHECK(level(ViewMode::Temperature, {60, 10}) == 0);
    CHECK(level(ViewMode::Velocity, lab.cells_of("sand").at(0)) > level(ViewMode::Velocity, {5, 100}));
    CHECK(level(ViewMode::Pressure, {60, 120}) == level(ViewMode::Pressure, {5, 120}));
    CHECK(level(ViewMode::Pressure, {5, 120}) > level(ViewMode::Pressure, {5, 90}));
}

}  // namespace scree::test
