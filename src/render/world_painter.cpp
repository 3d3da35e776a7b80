#include "scree/render/world_painter.hpp"

namespace scree {

void WorldPainter::draw(const World& world) {
    const Point size = world.grid.size();
    camera_.frame({0, 0, std::min(size.x, largest_.x), std::min(size.y, largest_.y)}, size);
    renderer_.draw(world, camera_, style_);
}

void WorldPainter::follow(const World& world) {
    renderer_.note(world.events);
    if (world.tick % 2 == 0) draw(world);
}

Raster<Color> WorldPainter::picture(const World& world) {
    draw(world);
    return renderer_.read_cells(camera_);
}

}  // namespace scree
