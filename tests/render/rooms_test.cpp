#include "render/rooms/rooms.hpp"

#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

/// Returns the room that holds a cell, if any does.
std::optional<Room> room_at(const Lab& lab, Point cell, int stride = 1) {
    TerrainMasks terrain;
    terrain.update(lab.world(), chunks_of(lab.world().grid.bounds()), stride);
    const Point bit = terrain.bit_of(cell);
    for (const Room& room : find_rooms(lab.world(), terrain))
        for (const auto& [first, end] : room.runs)
            if (first.y == bit.y && first.x <= bit.x && bit.x < end) return room;
    return std::nullopt;
}

BitRaster random_bits(Random& random, Point size, int one_in) {
    BitRaster bits(size);
    bits.bounds().for_each([&](Point cell) { bits.fill(cell, cell.x + 1, random.one_in(one_in)); });
    return bits;
}

}  // namespace

TEST_CASE("Dilating a bit raster sets just the cells that are near a set one") {
    Random random(GENERATE(range(0, seeds(6))));
    const BitRaster bits = random_bits(random, {192, 40}, 900);
    const Point radius{random.pick(70), random.pick(14)};
    BitRaster expected(bits.bounds().size());
    bits.bounds().for_each([&](Point cell) {
        const Rect near = Rect::sized(cell - radius, radius * 2 + Point{1, 1}).clipped_to(bits.bounds());
        for (int y = near.top; bits.has(cell) && y < near.bottom; ++y)
            expected.fill({near.left, y}, near.right, true);
    });
    CHECK(bits.dilated(radius) == expected);
}

TEST_CASE(
    "A house has a back wall of its own material, with doors, windows and a chimney, wherever it stands") {
    const int seed = GENERATE(range(0, seeds(20)));
    CAPTURE(seed);
    Random random(seed);
    const Rect house =
        Rect::sized({40 + random.pick(60), 30 + random.pick(30)}, {80 + random.pick(80), 40 + random.pick(40)});
    const int wall = 1 + random.pick(6);
    const Rect inside = house.grown(-wall);
    Lab lab({300, 180});
    lab.draw("stone", Rect{0, inside.bottom, 300, 180}).draw("brick", house).draw("empty", inside);
    lab.draw("empty", Rect{house.left, inside.bottom - 20, inside.left, inside.bottom});
    lab.draw("glass", Rect{inside.right, inside.top + 6, house.right, inside.top + 18});
    lab.draw("empty", Rect{inside.left + 30, house.top, inside.left + 38, inside.top});
    for (const Point cell : {inside.corner(), Point{inside.right - 1, inside.bottom - 1},
                             Point{inside.left + 34, inside.top + 9}}) {
        const std::optional<Room> room = room_at(lab, cell);
        REQUIRE(room);
        CHECK(room->pattern == Pattern::Bricks);
        CHECK(room->color.red > 1.5 * room->color.green);
    }
    for (const Point cell :
         {Point{house.left - 1, inside.bottom - 1}, Point{house.right, house.top + 9}, house.corner() + above})
        CHECK_FALSE(room_at(lab, cell));
}

TEST_CASE("No back wall stands outside a door, under eaves or in an alley") {
    const int alley = GENERATE(22, 28, 60);
    Lab lab({300, 160});
    lab.box("stone", {0, 140}, {300, 20});
    for (const int left : {10, 90 + alley}) {
        lab.box("wood", {left, 90}, {80, 50})
            .box("empty", {left + 4, 90}, {72, 50})
            .box("wood", {left - 4, 86}, {88, 4});
        lab.box("empty", {left, 120}, {4, 20});
        CHECK(room_at(lab, {left + 10, 130}));
    }
    for (const int left : {10, 90 + alley})
        for (const Point cell : {Point{left - 2, 100}, Point{left - 2, 130}, Point{left - 8, 130}})
            CHECK_FALSE(room_at(lab, cell));
}

TEST_CASE("A cave with a wide mouth has a back wall, also in a view that skips cells") {
    Lab lab({400, 200});
    lab.box("stone", {100, 40}, {300, 160})
        .box("stone", {0, 170}, {400, 30})
        .box("empty", {100, 120}, {220, 50});
    const int stride = GENERATE(1, 2, 4);
    CHECK(room_at(lab, {280, 140}, stride));
    CHECK_FALSE(room_at(lab, {60, 140}, stride));
}

TEST_CASE("What only stands in the open has no back wall") {
    Lab lab({300, 160});
    lab.box("stone", {0, 140}, {300, 20});
    const auto frame = [&](const char* material, int thickness) {
        lab.box(material, {100, 100}, {100, 40}).draw("empty", Rect{100, 100, 200, 140}.grown(-thickness));
    };
    SECTION("a plank over the ground") {
        lab.box("wood", {100, 120}, {100, 4});
    }
    SECTION("a bridge over a gorge") {
        lab.box("stone", {0, 90}, {300, 50}).box("empty", {100, 94}, {100, 46});
    }
    SECTION("an open tank") {
        lab.cup("brick", {140, 80, 160, 140}, 3);
    }
    SECTION("a greenhouse") {
        frame("glass", 3);
    }
    SECTION("a loop of wire") {
        frame("copper", 2);
    }
    SECTION("a hedge") {
        frame("leaf", 8);
    }
    CHECK_FALSE(room_at(lab, {150, 130}));
}

TEST_CASE("Sunlight comes in by a window, and passes no wall of one cell") {
    BitRaster walls({128, 64});
    for (int y = 10; y < 64; ++y) walls.fill({20, y}, 21, y < 30 || y >= 36);
    walls.fill({20, 10}, 128, true);
    const BitRaster lit = walls.sunlit();
    CHECK(lit.has({40, 42}));
    CHECK_FALSE(lit.has({40, 30}));
    CHECK_FALSE(lit.has({40, 55}));

    BitRaster slope({128, 64});
    for (int y = 0; y < 64; ++y) slope.fill({70 - y, y}, 71 - y, true);
    slope.fill({70, 0}, 128, true);
    for (int y = 1; y < 64; ++y) CHECK(slope.sunlit().count({71 - y, y}, 128) == 0);
}

}  // namespace scree::test
