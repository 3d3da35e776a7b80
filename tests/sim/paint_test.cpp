#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

constexpr Color teal{18, 171, 152};

int painted_in(const Lab& lab, const std::string& material) {
    return static_cast<int>(std::ranges::count_if(lab.cells_of(material), [&](Point cell) {
        const Atom atom = lab.world().grid.get(cell);
        return atom.is_painted() && atom.extras.tint == teal;
    }));
}

}  // namespace

TEST_CASE("Paint falls, flows and rides bodies, atom for atom") {
    const std::string material = GENERATE("sand", "water", "wood");
    Lab lab({100, 100});
    lab.box("water", {0, 70}, {100, 30});
    lab.sandbox().perform(
        Draw{.patches = {{material, Rect{58, 20, 70, 30}}}, .color = teal, .body = BodyOptions{.spin = 0.03F}});
    CAPTURE(material);
    CHECK(painted_in(lab.run(900), material) == 120);
    CHECK(lab.extent(material).top > 55);
}

TEST_CASE("Paint outlasts melting, and an unpainted world has no planes for it") {
    Lab lab({32, 32});
    CHECK_FALSE(lab.box("sand", {20, 0}, {5, 5}).run(60).world().grid.chunk({}).cells.has_any(rare_planes));
    lab.sandbox().perform(Draw{.patches = {{"ice", Rect{0, 28, 4, 32}}}, .temperature = 400, .color = teal});
    CHECK(painted_in(lab.run(100), "water") > 0);
}

TEST_CASE("Dye colors water, and bleach clears it") {
    Lab lab({40, 40});
    lab.box("water", {0, 30}, {40, 10})
        .sandbox()
        .perform(Draw{.patches = {{"dye", Rect{10, 25, 14, 29}}}, .color = teal});
    const int dyed = painted_in(lab.run(300), "water");
    CHECK(dyed > 20);
    CHECK(painted_in(lab.box("bleach", {0, 10}, {40, 8}).run(600), "water") < dyed / 2);
}

}  // namespace scree::test
