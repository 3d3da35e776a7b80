#include "support/random_scene.hpp"

#include "support/lab.hpp"

namespace scree::test {
namespace {

Point random_point(Random& random, Point size) {
    return {random.pick(size.x), random.pick(size.y)};
}

}  // namespace

int seeds(int usual) {
    const char* wanted = std::getenv("SCREE_SEEDS");  // NOLINT(concurrency-mt-unsafe): nothing sets any
    return wanted != nullptr ? std::stoi(wanted) : usual;
}

Shape random_shape(Random& random, Point size) {
    const Point at = random_point(random, size);
    switch (random.pick(3)) {
        case 0: return Rect::sized(at - Point{10, 10}, random_point(random, {60, 60}) + Point{1, 1});
        case 1: return Circle{at, random.pick(22)};
        default: return Line{at, random_point(random, size), 1 + random.pick(5)};
    }
}

Scene random_scene(std::uint64_t seed, const std::vector<std::string>& materials) {
    Random random(seed);
    Scene scene{.size = Point{70, 70} + random_point(random, {100, 70}), .seed = seed};
    const auto add = [&](const std::string& material, const Shape& shape, double fill, int tick) {
        scene.draws.push_back({tick, Draw{.patches = {{material, shape}}, .fill = fill}});
    };
    for (int left = 3 + random.pick(8); left > 0; --left) {
        const std::string& material = materials[random.pick(static_cast<int>(materials.size()))];
        add(material, random_shape(random, scene.size), random.one_in(3) ? 0.5 : 1, 0);
    }
    for (int left = random.pick(6); left > 0; --left) {
        const Point from = random_point(random, scene.size);
        add("wall", Line{from, random_point(random, scene.size), 1 + random.pick(3)},
            random.one_in(4) ? 0.8 : 1, 0);
    }
    return scene;
}

std::vector<std::string> every_material() {
    const auto materials = materials_with();
    std::vector<std::string> names;
    for (const Material& material : materials->materials()) names.push_back(material.name);
    return names;
}

}  // namespace scree::test
