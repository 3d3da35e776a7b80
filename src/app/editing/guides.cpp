#include "app/editing/guides.hpp"

namespace scree {
namespace {

Rect reflected(Rect box, const Reflection& reflect) {
    if (box.empty()) return box;
    return box_around(std::array{reflect(box.corner()), reflect(Point{box.right - 1, box.bottom - 1})});
}

Circle reflected(Circle circle, const Reflection& reflect) {
    return {reflect(circle.center), circle.radius};
}

Ellipse reflected(Ellipse ellipse, const Reflection& reflect) {
    return {reflected(ellipse.box, reflect)};
}

Line reflected(Line line, const Reflection& reflect) {
    // A line of even width lies half a cell below and to the right of its ends, and so must its image.
    const Point shift = line.width % 2 == 0 ? Point{reflect.flips_x ? 1 : 0, reflect.flips_y ? 1 : 0} : here;
    return {reflect(line.from) - shift, reflect(line.to) - shift, line.width, line.square};
}

Polygon reflected(Polygon polygon, const Reflection& reflect) {
    for (Point& corner : polygon.corners) corner = reflect(corner);
    return polygon;
}

Stencil reflected(const Stencil& stencil, const Reflection& reflect) {
    const Point corner = reflected(Rect::sized(stencil.corner, stencil.bitmap->size()), reflect).corner();
    auto image = std::make_shared<Bitmap>(stencil.bitmap->size());
    image->bounds().for_each(
        [&](Point cell) { (*image)[reflect(stencil.corner + cell) - corner] = (*stencil.bitmap)[cell]; });
    return {corner, image, stencil.value};
}

}  // namespace

Shape Reflection::operator()(const Shape& shape) const {
    if (!flips_x && !flips_y) return shape;
    return std::visit([&](const auto& each) { return Shape(reflected(each, *this)); }, shape);
}

void Guides::cycle_grid() {
    grid = grid >= grid_spacings.back() ? 0 : *std::ranges::upper_bound(grid_spacings, grid);
}

std::vector<Reflection> Guides::reflections(Point world_size) const {
    const Point axis = axis_in(world_size);
    std::vector<Reflection> all{{axis}};
    if (mirrors_x()) all.push_back({axis, true, false});
    if (mirrors_y()) all.push_back({axis, false, true});
    if (mirror == Mirror::Both) all.push_back({axis, true, true});
    return all;
}

Point Guides::on_grid(Point point) const {
    return grid == 0 ? point
                     : cell_at(center_of(point) * (1 / static_cast<float>(grid)) + Vec2{0.5F, 0.5F}) * grid;
}

}  // namespace scree
