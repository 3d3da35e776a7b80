#include "scree/render/camera.hpp"

#include "support/catch.hpp"

namespace scree::test {

TEST_CASE("The camera never stretches, and zooms about the pointer") {
    Camera camera;
    camera.frame({100, 0, 1100, 300}, {200, 100});
    CHECK(camera.pixels_per_cell() == 3);
    CHECK(camera.visible_cells() == Rect{0, 0, 200, 100});
    const Vec2 pixel{500, 100};
    const Vec2 under_pointer = camera.to_world(pixel);
    camera.zoom_at(pixel, 4);
    CHECK(length(camera.to_world(pixel) - under_pointer) < 0.01F);
}

}  // namespace scree::test
