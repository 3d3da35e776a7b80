#include "cli/bench_scenes.hpp"

#include "scree/files/materials/material_file.hpp"

namespace scree {

namespace {

TimedCommand fill(const std::string& material, Rect area, double share = 1) {
    return {0, Draw{.patches = {{material, area}}, .fill = share}};
}

Scene tumbling_bodies() {
    Scene scene{.size = {1024, 576},
                .draws = {fill("sand", {0, 500, 1024, 576}), fill("water", {0, 400, 1024, 500}),
                          fill("sand", {0, 0, 1024, 60}, 0.15)}};
    Random random(1);
    for (int index = 0; index < 500; ++index) {
        const Rect box = Rect::sized({12 + 20 * (index % 50), 80 + 30 * (index / 50)}, {12, 12});
        const BodyOptions motion{{random.between(-1, 1), 0}, random.between(-0.1F, 0.1F)};
        scene.draws.push_back({0, Draw{.patches = {{index % 2 == 0 ? "wood" : "stone", box}}, .body = motion}});
    }
    return scene;
}

Scene resting_bodies() {
    Scene scene{.size = {1024, 576}};
    for (int index = 0; index < 500; ++index) {
        const Rect box = Rect::sized({12 + 20 * (index % 50), 564 - 40 * (index / 50)}, {12, 12});
        scene.draws.push_back(fill("stone", Rect::sized({box.left - 4, box.bottom}, {20, 2})));
        scene.draws.push_back({0, Draw{.patches = {{"wood", box}}, .body = BodyOptions{}}});
    }
    return scene;
}

Scene sandfall(Point size) {
    return {.size = size, .draws = {fill("sand", {0, 0, size.x, size.y / 2}, 0.5)}};
}

Scene mix(Point size) {
    const Rect upper{0, 0, size.x, size.y / 2};
    return {.size = size,
            .draws = {fill("oil", upper, 0.5), fill("water", upper, 1.0 / 3), fill("sand", upper, 0.25)}};
}

/// Builds twenty wooden houses of three to five floors, with a fire on the ground floor of each.
Scene burning_town() {
    constexpr int ground = 200;
    constexpr int storey = 28;
    Scene scene{.size = {1400, 240}, .draws = {fill("stone", {0, ground, 1400, 240})}};
    for (int house = 0; house < 20; ++house) {
        const int left = 10 + 69 * house;
        const int roof = ground - storey * (3 + house % 3);
        for (const int x : {left, left + 48}) scene.draws.push_back(fill("wood", {x, roof, x + 5, ground}));
        for (int y = roof; y < ground; y += storey)
            scene.draws.push_back(fill("wood", {left, y, left + 53, y + 4}));
        scene.draws.push_back(fill("ember", {left + 5, ground - 4, left + 13, ground}));
        scene.draws.back().tick = 10 * house;
    }
    return scene;
}

Scene forest_fire_in_wind() {
    Scene scene{
        .size = {1024, 576}, .draws = {fill("soil", {0, 560, 1024, 576})}, .weather = {.wind = {1.5F, 0}}};
    for (int x = 32; x < 1024; x += 64) {
        scene.draws.push_back(
            {0, Draw{.patches = {{"leaf", Ellipse{{x - 30, 300, x + 30, 500}}}}, .fill = 0.7}});
        scene.draws.push_back(fill("wood", {x - 4, 360, x + 4, 560}));
    }
    for (int x = 0; x < 1024; x += 128) scene.draws.push_back(fill("fire", {x, 400, x + 8, 440}));
    return scene;
}

/// Builds a scene of chains of `not` gates. The first gate of each chain feeds itself, so that all 2,000 switch
/// in every tick.
Scene switching_gates() {
    constexpr Point pitch{12, 8};
    constexpr Point gates{50, 40};
    Scene scene{.size = {612, 384}};
    Rect::sized({}, gates).for_each([&](Point gate) {
        const Point corner{6 + gate.x * pitch.x, 6 + gate.y * pitch.y};
        scene.draws.push_back(fill("not_gate", Rect::sized(corner, {3, 3})));
        scene.draws.push_back(fill("outlet", Rect::sized(corner + Point{3, 1}, {1, 1})));
        scene.draws.push_back(fill("copper", Rect::sized(corner + Point{4, 1}, {pitch.x - 4, 1})));
        if (gate.x == 0) scene.draws.push_back(fill("copper", Rect::sized(corner + Point{3, 2}, {2, 1})));
    });
    return scene;
}

Scene blast_in_full_world() {
    return {.size = {1024, 576},
            .draws = {fill("water", {0, 0, 1024, 200}),
                      fill("sand", {0, 200, 1024, 400}),
                      fill("stone", {0, 400, 1024, 576}),
                      {10, Draw{.patches = {{"tnt", Circle{{512, 300}, 50}}}, .temperature = 400}}}};
}

/// Ten thousand atoms whose script takes a random step in each tick, and counts in its state.
Scene wandering_scripts() {
    MaterialLibrary library = builtin_library();
    library.materials.push_back({.name = "mite", .script = Script(R"(
        function update(atom)
          local dx, dy = math.floor(atom:random() * 3) - 1, math.floor(atom:random() * 3) - 1
          atom.state = (atom.state + 1) % 200
          if atom:get(dx, dy) == "empty" then atom:swap(dx, dy) end
        end)")});
    constexpr Point size{612, 384};
    return {.size = size,
            .draws = {fill("mite", Rect::sized({}, size), 10'000.0 / (size.x * size.y))},
            .materials = checked(std::move(library))};
}

}  // namespace

std::vector<Benchmark> benchmarks() {
    constexpr Point size{612, 384};
    constexpr Rect lower{0, size.y / 2, size.x, size.y};
    return {
        {"sandfall", sandfall(size), 100},
        {"dambreak", {.size = size, .draws = {fill("water", {0, 0, size.x / 3, size.y})}}, 300},
        {"mix", mix(size), 300},
        {"burn",
         {.size = size, .draws = {fill("wood", lower), fill("fire", {0, lower.top - 1, size.x, lower.top})}},
         300},
        {"rough_water", {.size = {1024, 576}, .draws = {fill("water", {0, 0, 512, 576})}}, 400},
        {"forest_fire", forest_fire_in_wind(), 400, 200},
        {"burning_town", burning_town(), 600},
        {"settled",
         {.size = {4096, 2048},
          .draws = {fill("sand", {0, 1536, 4096, 2048}), fill("water", {0, 1024, 4096, 1536})}},
         300,
         5},
        {"bodies", tumbling_bodies(), 150},
        {"bodies_asleep", resting_bodies(), 300, 120},
        {"blast", blast_in_full_world(), 150, 10},
        {"gates", switching_gates(), 300, 60},
        {"scripts", wandering_scripts(), 200},
        {"large_mix", mix({2048, 1024}), 100},
        {"sandfall_4k", sandfall({3840, 2160}), 100},
        {"sandfall_8k",
         {.size = {8192, 4096}, .edges = Edges::Open, .draws = {fill("sand", {0, 0, 8192, 4096}, 0.5)}},
         100,
         0,
         true}};
}

}  // namespace scree
