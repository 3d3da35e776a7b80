#include <catch2/catch.hpp>
#include <deque>
#include <numeric>

#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

struct Pond {
    Scene scene;
    std::string liquid;
};

/// Bodies of all weights drop into a pond, spinning.
Pond random_pond(int seed) {
    const std::array<std::string, 6> liquids{"water", "water", "oil", "honey", "mercury", "water"};
    const std::array<std::string, 6> solids{"wood", "stone", "iron", "rubber", "styrofoam", "plastic"};
    Random random(seed * 77 + 5);
    const int width = 60 + random.pick(110);
    const int height = 60 + random.pick(60);
    const int depth = 4 + random.pick(height - 34);
    Pond pond{{.size = {width, height}, .seed = static_cast<std::uint64_t>(seed)}, liquids[random.pick(6)]};
    pond.scene.script.push_back({0, Draw{.patches = {{pond.liquid, Rect{0, height - depth, width, height}}}}});
    for (int index = 0, count = 1 + random.pick(width / 18); index < count; ++index) {
        const std::string& solid = solids[random.pick(6)];
        const Point corner{2 + 18 * index, random.pick(10)};
        const Point size{4 + random.pick(13), 3 + random.pick(12)};
        const float spin = static_cast<float>(random.pick(180) - 90) * radians_per_degree / 60;
        Shape shape = Rect::sized(corner, size);
        if (random.one_in(4)) shape = Circle{corner + Point{8, 8}, size.x / 2};
        pond.scene.script.push_back({0, Draw{.patches = {{solid, shape}}, .body = BodyOptions{.spin = spin}}});
    }
    return pond;
}

/// Kinetic and potential, of all that is loose and of the bodies.
double energy_of(const World& world) {
    const MaterialTable& materials = *world.materials;
    double energy = 0;
    const auto add = [&](float mass, float y, Vec2 velocity) {
        energy +=
            mass * (gravity * (static_cast<float>(world.grid.size().y) - y) + dot(velocity, velocity) / 2);
    };
    world.grid.bounds().for_each([&](Point cell) {
        if (!materials.bands().is_loose(world.grid.material(cell))) return;
        const Atom atom = world.grid.get(cell);
        const Vec2 falling{0, static_cast<float>(atom.fall) * gravity};
        add(materials[atom.material].mass(), center_of(cell).y,
            atom.fall >= fall::slowest ? falling : atom.extras.current.velocity());
    });
    for (const Particle& particle : world.particles)
        add(materials[particle.atom.material].mass(), particle.position.y, particle.velocity);
    for (const Body& body : world.bodies) {
        add(body.mass, body.center_in_world().y, body.motion.velocity);
        energy += body.inertia * body.motion.spin * body.motion.spin / 2;
    }
    return energy;
}

}  // namespace

TEST_CASE("A pond with bodies makes no energy, and sleeps within a minute") {
    const int seed = GENERATE(range(0, seeds(40)));
    const Pond pond = random_pond(seed);
    CAPTURE(seed, pond.liquid);
    Lab lab(pond.scene);
    const World& world = lab.world();
    const std::int64_t atoms = lab.count(pond.liquid);

    // Liquid moves in whole cells and bodies do not, so the energy is taken as a mean over half a second.
    const double start = energy_of(world);
    std::deque<double> recent(30, start);
    double lowest = start;
    double climb = 0;
    for (int tick = 0; tick < 3600 && (tick == 0 || !world.at_rest()); ++tick) {
        lab.sandbox().tick();
        recent.pop_front();
        recent.push_back(energy_of(world));
        const double mean = std::reduce(recent.begin(), recent.end()) / static_cast<double>(recent.size());
        lowest = std::min(lowest, mean);
        climb = std::max(climb, mean - lowest);
    }
    CHECK(world.at_rest());
    CHECK(lab.count(pond.liquid) == atoms);
    // Rounding to cells moves this much to and fro: a surface is a cell rough, and a body up to a cell off.
    const float density = (*world.materials)[id_in(world, pond.liquid).value()].mass();
    double rounding = gravity * density * static_cast<float>(pond.scene.size.x) / 2;
    for (const Body& body : world.bodies)
        rounding += gravity * std::min(body.mass, density * static_cast<float>(body.atom_count));
    CHECK(climb <= 0.01 * (start - lowest) + rounding);
}

TEST_CASE("Iron does not rise through tar") {
    Lab lab({60, 90});
    lab.box("tar", {0, 10}, {60, 80})
        .sandbox()
        .perform(Draw{.patches = {{"iron", Circle{{52, 40}, 6}}}, .body = BodyOptions{}});
    for (int look = 0; look < 60; ++look) REQUIRE(lab.run(20).body_center().y > 40);
}

TEST_CASE("A raft's draft is its density", "[long]") {
    const int density = GENERATE(100, 300, 500, 750, 900);
    Lab lab({320, 120}, {.materials = "[material.slab]\ndensity = " + std::to_string(density)});
    // One that is dropped from over the water is swamped at first.
    const int start = GENERATE_COPY(17 + 30 * density / 1000, 16);
    lab.box("water", {0, 50}, {320, 70}).body("slab", {120, start}, {80, 30});
    CAPTURE(density, start);
    REQUIRE(lab.settles_within(3600));
    const float bottom = lab.body_center().y + 15;
    // The level is the mean over the columns beside the raft.
    const Rect raft = lab.extent("slab");
    const int beside =
        lab.count_in("water", {0, 0, raft.left, 120}) + lab.count_in("water", {raft.right, 0, 320, 120});
    const float level = 120 - static_cast<float>(beside) / static_cast<float>(320 - raft.width());
    CHECK(std::abs((bottom - level) / 30 - static_cast<float>(density) / 1000) < 0.03F);
}

}  // namespace scree::test
