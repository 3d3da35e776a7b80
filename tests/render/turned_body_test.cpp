#include "render/turned_body.hpp"

#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("A turned plank is drawn whole, with smoother edges than it has in the grid") {
    int drawn_steps = 0;
    int grid_steps = 0;
    // The shears happen to leave some planks smooth, so the steps are summed over many.
    for (int seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Point end{130, 50 + random.pick(50)};
        Lab lab({160, 160});
        lab.sandbox().perform(Draw{.patches = {{"wood", Line{{30, 100}, end, 5}}}, .body = BodyOptions{}});
        Body body = lab.world().bodies.at(0);
        // The plank is turned until it is nearly level, and its top edge should then be a few long steps.
        const float angle = std::atan2(static_cast<float>(100 - end.y), 100.0F) + random.between(0.03F, 0.1F);
        body.place({.pivot = body.placement.pivot,
                    .origin = {80, 80},
                    .shear_x = -std::tan(angle / 2),
                    .shear_y = std::sin(angle),
                    .angle = angle});
        const auto drawn = sample_turned_body(body, {0, 0, 160, 160});
        const auto count =
            std::ranges::count_if(drawn.values(), [](const auto& slot) { return slot.has_value(); });
        CHECK(static_cast<double>(count) == Approx(body.atom_count).epsilon(0.08));
        Rect{40, 40, 120, 120}.for_each([&](Point cell) {
            drawn_steps += drawn[cell].has_value() != drawn[cell + Point{1, 0}].has_value() ? 1 : 0;
            grid_steps += body.covers(cell) != body.covers(cell + Point{1, 0}) ? 1 : 0;
        });
    }
    CHECK(3 * drawn_steps < grid_steps);
}

}  // namespace scree::test
