#include <catch2/catch.hpp>
#include <deque>
#include <numeric>

#include "bodies/editing/making.hpp"
#include "bodies/physics/units.hpp"
#include "bodies/tuning.hpp"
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
    pond.scene.draws.push_back({0, Draw{.patches = {{pond.liquid, Rect{0, height - depth, width, height}}}}});
    for (int index = 0, count = 1 + random.pick(width / 18); index < count; ++index) {
        const std::string& solid = solids[random.pick(6)];
        const Point corner{2 + 18 * index, random.pick(10)};
        const Point size{4 + random.pick(13), 3 + random.pick(12)};
        const float spin = static_cast<float>(random.pick(180) - 90) * radians_per_degree / 60;
        Shape shape = Rect::sized(corner, size);
        if (random.one_in(4)) shape = Circle{corner + Point{8, 8}, size.x / 2};
        pond.scene.draws.push_back({0, Draw{.patches = {{solid, shape}}, .body = BodyOptions{.spin = spin}}});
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

/// A joint with random settings and no speed. A motor or a piston then acts as a brake.
Join random_idle_joint(Random& random, JointKind kind, Point first, Point second) {
    Join made{.kind = kind, .first = first, .second = second, .axis = direction_at(random.between(0, 6))};
    made.settings.frequency = random.between(0.5F, 4);
    made.settings.damping = random.one_in(2) ? 0 : 0.1F;
    made.settings.strength =
        kind == JointKind::Motor || kind == JointKind::Piston ? random.between(0.01F, 1) : 1;
    if (kind == JointKind::Gear && random.one_in(2)) made.settings.ratio = random.between(0.2F, 4);
    if (kind == JointKind::Piston) made.settings.limits = {-10, 10};
    if (is_hinge(kind) && random.one_in(4)) made.settings.limits = {-1, 1};
    return made;
}

/// A machine with no drive: wheels and planks on a grid, each jointed to the world or to a neighbor, and
/// set spinning.
Scene random_machine(int seed) {
    const std::array<std::string, 4> solids{"wood", "plastic", "rubber", "steel"};
    Random random(seed * 31 + 7);
    Scene scene{.size = {260, 260}, .seed = static_cast<std::uint64_t>(seed)};
    const auto join = [&](JointKind kind, Point first, Point second) {
        scene.draws.push_back({0, random_idle_joint(random, kind, first, second)});
    };
    for (int index = 0, count = 3 + random.pick(8); index < count; ++index) {
        const Point center{85 + 26 * (index % 4), 80 + 26 * (index / 4)};
        const Point half{4 + random.pick(8), 2 + random.pick(3)};
        Shape shape = Rect::sized(center - half, half * 2 + Point{1, 1});
        if (random.one_in(3)) shape = Circle{center, half.x};
        const std::string& solid = solids[random.pick(4)];
        scene.draws.push_back(
            {0, Draw{.patches = {{solid, shape}}, .body = BodyOptions{.spin = random.between(-0.2F, 0.2F)}}});

        const auto kind = static_cast<JointKind>(random.pick(joint_names.size()));
        const Point neighbor =
            index >= 4 && (index % 4 == 0 || random.one_in(2)) ? Point{0, -26} : Point{-26, 0};
        const Point other =
            center + (index == 0 || random.one_in(5) ? Point{0, -13 - random.pick(50)} : neighbor);
        const Point own = center + Point{random.pick(2 * half.x + 1) - half.x, 0};
        if (kind == JointKind::Gear) {
            join(JointKind::Pin, own, index > 0 && random.one_in(2) ? center + neighbor : own);
            join(JointKind::Pin, other, other);
        }
        join(kind, own, other);
    }
    return scene;
}

/// The least and the most energy that a machine's bodies and springs may have. A velocity belongs to the middle
/// of the last substep, which was up to half a tick before the positions. So the potential energy is uncertain
/// by what it changes in half a tick.
std::pair<double, double> machine_energy_of(const World& world) {
    double energy = 0;
    double potential_rate = 0;
    for (const Body& body : world.bodies) {
        const Motion& motion = body.motion;
        energy += body.mass * (dot(motion.velocity, motion.velocity) / 2 - gravity * body.center_in_world().y) +
                  body.inertia * motion.spin * motion.spin / 2;
        potential_rate -= body.mass * gravity * motion.velocity.y;
    }
    for (const Joint& spring : world.joints) {
        if (spring.kind != JointKind::Spring) continue;
        const Vec2 way = world.position_of(spring.first) - world.position_of(spring.second);
        double inverse_mass = 0;
        Vec2 velocity;
        for (const auto& [end, side] : {std::pair{spring.first, 1.0F}, {spring.second, -1.0F}}) {
            const Body* body = world.find_body(end.body);
            if (body == nullptr) continue;
            inverse_mass += 1 / body->mass;
            velocity = velocity + body->velocity_at(world.position_of(end)) * side;
        }
        const double angular_frequency =
            360 * radians_per_degree * spring.settings.frequency / ticks_per_second;
        const double stiffness = angular_frequency * angular_frequency / inverse_mass;
        const double stretch = length(way) - spring.length;
        energy += stiffness * stretch * stretch / 2;
        potential_rate += stiffness * stretch * dot(velocity, way) / length(way);
    }
    return std::minmax({energy, energy - potential_rate / 2});
}

}  // namespace

TEST_CASE("A jointed machine with no drive makes no energy") {
    const int seed = GENERATE(range(0, seeds(120)));
    CAPTURE(seed);
    Lab lab(random_machine(seed));
    const World& world = lab.world();
    REQUIRE_FALSE(world.joints.empty());

    // A joint under load gives a little, and holds some energy until it springs back. So the peaks of the
    // energy are compared, over stretches of two seconds.
    double lowest_peak = machine_energy_of(world).second;
    double climb = 0;
    for (int stretch = 0; stretch < 8 && !world.at_rest(); ++stretch) {
        double peak = std::numeric_limits<double>::lowest();
        for (int tick = 0; tick < 120; ++tick) {
            lab.sandbox().tick();
            const auto [least, most] = machine_energy_of(world);
            climb = std::max(climb, least - lowest_peak);
            peak = std::max(peak, most);
        }
        lowest_peak = std::min(lowest_peak, peak);
    }
    // A machine's account can go from its greatest credit to its greatest debt, and no further.
    double weight = 0;
    for (const Body& body : world.bodies) weight += gravity * body.mass;
    CHECK(climb / weight <= 2 * tuning::joints::energy_allowance);
}

TEST_CASE("A joint that sleeps beside a running machine keeps the impulse that holds its load") {
    Lab lab({200, 120});
    lab.body("wood", {20, 40}, {10, 10}).body("wood", {20, 110}, {10, 10});
    lab.sandbox().perform(Join{JointKind::Pin, {25, 41}, {25, 41}});
    // A heavy wheel on a light hub needs many substeps.
    lab.body("wood", {138, 30}, {5, 5}).body("steel", {130, 36}, {21, 21});
    lab.sandbox().perform(Join{JointKind::Weld, {140, 34}, {140, 37}});
    lab.sandbox().perform(Join{JointKind::Motor, {140, 32}, {140, 32}, usual_settings(JointKind::Motor)});
    const World& world = lab.run(600).world();
    REQUIRE_FALSE(world.bodies[0].awake);
    REQUIRE(world.bodies.back().awake);
    const float held = length(world.joints.front().impulse);
    CHECK(length(lab.run(300).world().joints.front().impulse) == Approx(held).epsilon(0.01));
    CHECK(held * units::weights_per_impulse == Approx(world.bodies[0].mass).epsilon(0.1));
    for (const Contact& contact : world.contacts) CHECK(length(contact.force) <= 1.1F * world.bodies[1].mass);
}

TEST_CASE("A balanced rotor of welded planks only slows down") {
    const int seed = GENERATE(range(0, seeds(8)));
    Random random(seed + 40);
    const int arm = 2 + random.pick(3);
    const int pitch = 8 + 2 * random.pick(4);
    const float spin = static_cast<float>(random.side()) * random.between(0.5F, 1);
    CAPTURE(seed, arm, pitch, spin);
    const Point hub{80, 80};
    Lab lab({160, 160});
    for (int place = -arm; place <= arm; ++place)
        lab.body("wood", hub + Point{pitch * place - pitch / 2 + 1, -2}, {pitch - 1, 5},
                 {.spin = place == 0 ? spin : 0});
    for (int place = -arm; place < arm; ++place) {
        const Point gap = hub + Point{pitch * place + pitch / 2, 0};
        lab.sandbox().perform(Join{JointKind::Weld, gap - Point{2, 0}, gap + Point{2, 0}});
    }
    lab.sandbox().perform(Join{JointKind::Pin, hub, hub});
    float before = std::abs(lab.run(100).turn_within(600, arm));
    // The rotor coasts, and is not simply braked to a stop.
    CHECK(before > 0.1F);
    for (int stretch = 0; stretch < 4; ++stretch) {
        const float turn = std::abs(lab.turn_within(600, arm));
        CHECK(turn <= std::exchange(before, turn));
    }
}

TEST_CASE("A pendulum on a pin or a rope keeps its swing") {
    const JointKind kind = GENERATE(JointKind::Pin, JointKind::Rope);
    Lab lab({200, 120});
    if (kind == JointKind::Pin)
        lab.sandbox().perform(
            Draw{.patches = {{"steel", Line{{100, 10}, {130, 90}, 3}}}, .body = BodyOptions{}});
    if (kind == JointKind::Rope) lab.body("steel", {126, 86}, {9, 9});
    lab.sandbox().perform(Join{kind, {100, 10}, kind == JointKind::Pin ? Point{100, 10} : Point{130, 90}});
    const float start = lab.body_center().x - 100.5F;
    float widest = 0;
    for (lab.run(400); lab.world().tick < 600;) widest = std::max(widest, lab.run(1).body_center().x - 100.5F);
    CHECK(widest > 0.75F * start);
}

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

TEST_CASE("A flying atom gives a body no more energy than it has, and never more than its speed") {
    const int seed = GENERATE(range(0, seeds(40)));
    Random random(seed + 900);
    const std::string atom = std::array{"mercury", "water", "sand"}[random.pick(3)];
    const std::string solid = std::array{"styrofoam", "wood"}[random.pick(2)];
    const int side = 3 + random.pick(6);
    const float speed = random.between(2, 6);
    const float y = 40.5F + static_cast<float>(random.pick(side));
    CAPTURE(seed, atom, solid, side, speed);
    Lab lab({120, 120});
    lab.box(atom, {0, 119}, {1, 1}).body(solid, {60, 40}, {side, side});
    World& world = lab.sandbox().watch({});
    const MaterialId id = id_in(world, atom).value();
    world.particles.push_back({{.material = id}, {59.5F, y}, {speed, 0}});
    const Body& body = lab.run(1).world().bodies.at(0);
    const float across = body.motion.velocity.x;
    CHECK(across > 0);
    CHECK(across < speed);
    CHECK(body.mass * across * across + body.inertia * body.motion.spin * body.motion.spin <
          (*world.materials)[id].mass() * speed * speed);
}

TEST_CASE("Mercury stops a block of foam at its surface, however fast that comes") {
    const float speed = GENERATE(4.0F, 12.0F, 22.0F);
    CAPTURE(speed);
    Lab lab({80, 140});
    lab.box("mercury", {0, 70}, {80, 70}).body("styrofoam", {30, 20}, {16, 6}, {.velocity = {0, speed}});
    for (int tick = 0; tick < 60; ++tick) REQUIRE(lab.run(1).body_center().y < 73);
}

TEST_CASE("A body that trembles between two placements keeps its cells") {
    Lab lab({60, 60});
    Body body = lab.body("wood", {20, 20}, {9, 9}).world().bodies.at(0);
    const float slack = tuning::shapes::placement_slack;
    const float start = body.motion.position.x;
    body.motion.position.x = start + 0.5F + slack / 2;
    CHECK(placement_for(body, slack) == body.placement);
    body.motion.position.x = start + 0.5F + 2 * slack;
    const Placement moved = placement_for(body, slack);
    CHECK(moved.origin == body.placement.origin + Point{1, 0});
    body.place(moved);
    body.motion.position.x = start + 0.5F - slack / 2;
    CHECK(placement_for(body, slack) == moved);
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
