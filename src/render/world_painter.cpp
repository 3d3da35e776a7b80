#include "scree/render/world_painter.hpp"

namespace scree {

void WorldPainter::frame(const World& world) {
    const Point size = world.grid.size();
    camera_.frame({0, 0, std::min(size.x, largest_.x), std::min(size.y, largest_.y)}, size);
}

void WorldPainter::follow(const World& world) {
    frame(world);
    renderer_.note(world.events);
    if (world.tick % 2 == 0) renderer_.follow(world, camera_, style_);
}

Raster<Color> WorldPainter::picture(const World& world) {
    frame(world);
    renderer_.draw(world, camera_, style_);
    return renderer_.read_cells(camera_);
}

}  // namespace scree
