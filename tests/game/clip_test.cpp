#include "scree/files/saves/world_file.hpp"
#include "scree/world/validation.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

void paste(Lab& lab, const Clip& clip, Point corner = {}) {
    lab.sandbox().perform(
        Paste{std::make_shared<const Clip>(decode_stamp(encode_stamp(clip), "stamp")), corner});
    validate(lab.world());
}

/// Tumbling bodies that overlap each other and the terrain, some of them one cell thick, with joints.
Scene tumble(int seed) {
    Random random(seed);
    Scene scene = random_scene(seed, inert_materials);
    const auto anywhere = [&] { return Point{random.pick(scene.size.x), random.pick(scene.size.y)}; };
    for (int body = 0; body < 8; ++body) {
        const Point corner = anywhere();
        const Rect box = Rect::sized(corner, {6 + random.pick(30), 1 + random.pick(5)});
        scene.draws.push_back({0, Draw{.patches = {{"steel", box}}, .body = BodyOptions{.spin = 0.1F}}});
        const JointKind kind =
            std::array{JointKind::Motor, JointKind::Rope, JointKind::Weld}.at(random.pick(3));
        if (random.one_in(2)) scene.draws.push_back({0, Join{kind, corner, anywhere(), usual_settings(kind)}});
    }
    return scene;
}

/// How far the two ends of each joint are apart, and how far it has turned.
std::vector<std::pair<float, float>> strains_in(const World& world) {
    std::vector<std::pair<float, float>> strains;
    strains.reserve(world.joints.size());
    for (const Joint& joint : world.joints)
        strains.emplace_back(length(world.position_of(joint.first) - world.base_of(joint)),
                             std::abs(world.progress_of(joint)));
    return strains;
}

}  // namespace

TEST_CASE("Cut takes all of a world, and paste puts all of it back as it was") {
    const int seed = GENERATE(range(0, seeds(6)));
    CAPTURE(seed);
    Lab lab(tumble(seed));
    const Clip before = copy_from(lab.run(37).world(), lab.world().grid.bounds());
    const Counts counts = lab.counts();
    const std::vector<Body> bodies = lab.world().bodies;
    const std::size_t joints = lab.world().joints.size();
    const Raster<Atom> shown = before.shown_atoms();

    lab.sandbox().perform(Cut{lab.world().grid.bounds()});
    validate(lab.world());
    CHECK(lab.counts().empty());
    CHECK(lab.world().bodies.size() + lab.world().joints.size() == 0);

    paste(lab, before);
    CHECK(lab.counts() == counts);
    CHECK(lab.world().joints.size() == joints);
    REQUIRE(lab.world().bodies.size() == bodies.size());
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const Body& body = lab.world().bodies[index];
        CHECK(std::ranges::equal(body.slots.values(), bodies[index].slots.values()));
        CHECK(body.motion.position == bodies[index].motion.position);
        CHECK(body.motion.angle == bodies[index].motion.angle);
        CHECK(body.motion.velocity == bodies[index].motion.velocity);
    }
    int differences = 0;
    shown.bounds().for_each(
        [&](Point cell) { differences += lab.world().grid.get(cell) == shown[cell] ? 0 : 1; });
    CHECK(differences == 0);
    CHECK(lab.run(30).counts() == counts);
}

TEST_CASE("A copy that is turned or mirrored keeps every atom, and strains no joint") {
    const int seed = GENERATE(range(0, seeds(4)));
    CAPTURE(seed);
    Lab source(tumble(seed));
    Clip clip = copy_from(source.run(37).world(), source.world().grid.bounds());
    for (int step = 0; step < 5; ++step) {
        clip = step % 3 == 1 ? clip.mirrored() : clip.turned_clockwise();
        Lab lab(clip.atoms.size() + Point{13, 7});
        paste(lab, clip, {5, 3});
        CHECK(lab.counts() == source.counts());
        const auto strains = strains_in(lab.world());
        REQUIRE(strains.size() == source.world().joints.size());
        for (std::size_t index = 0; const auto& [gap, turn] : strains_in(source.world())) {
            CHECK(std::abs(strains[index].first - gap) < 0.01F);
            CHECK(std::abs(strains[index++].second - turn) < 0.01F);
        }
        lab.run(3);
    }
}

TEST_CASE("A box that cuts through bodies takes just what it leaves out of the world") {
    const int seed = GENERATE(range(0, seeds(6)));
    CAPTURE(seed);
    Lab source(tumble(seed));
    const Counts all = source.run(37).counts();
    const Point size = source.world().grid.size();
    const Rect box{size.x / 4, size.y / 3, size.x * 3 / 4, size.y};
    Lab lab(size);
    paste(lab, copy_from(source.world(), box), box.corner());
    source.sandbox().perform(Cut{box});
    Counts both = source.run(3).counts();
    for (const auto& [name, count] : lab.run(3).counts()) both[name] += count;
    CHECK(both == all);
}

TEST_CASE("A tilted rod one cell thick stays one body") {
    Lab source({100, 100});
    source.body("iron", {20, 50}, {60, 1}, {.is_frozen = true});
    source.sandbox().perform(Arrange{source.world().bodies.at(0).id, {50, 50}, 0.6F});
    Lab lab({100, 100});
    paste(lab, copy_from(source.world(), {10, 10, 90, 90}), {3, 3});
    REQUIRE(lab.run(20).world().bodies.size() == 1);
    CHECK(lab.world().bodies[0].atom_count == 60);
}

TEST_CASE("A copy that is pasted over the edge, over itself and over bodies leaves a sound world") {
    const int seed = GENERATE(range(0, seeds(4)));
    CAPTURE(seed);
    Random random(seed);
    Lab lab(tumble(seed));
    const Clip clip = copy_from(lab.run(37).world(), lab.world().grid.bounds());
    for (int time = 0; time < 4; ++time) {
        paste(lab, clip, {random.pick(120) - 60, random.pick(120) - 60});
        CHECK_NOTHROW(lab.run(5));
    }
}

TEST_CASE("Sealed air is copied with its pressure, and is not doubled by a paste onto itself") {
    Lab lab({100, 100});
    lab.box("wall", {50, 50}, {30, 30}).box("empty", {52, 52}, {26, 26}).run(2);
    lab.sandbox().perform(Gust{.cell = {60, 60}, .gas = 300});
    const Chamber chamber = lab.run(20).world().air.chambers.at(0);
    const Clip clip = copy_from(lab.world(), {48, 48, 82, 82});
    paste(lab, clip, {48, 48});
    paste(lab, clip.turned_clockwise(), {1, 2});
    REQUIRE(lab.run(5).world().air.chambers.size() == 2);
    for (const Chamber& each : lab.world().air.chambers) CHECK(each.gas.air == chamber.gas.air);
}

TEST_CASE("A copy keeps an open door, and what is in its doorway") {
    Lab source({40, 40});
    source.box("door", {10, 36}, {2, 4}).box("battery", {9, 39}, {1, 1}).run(3).box("sand", {10, 39}, {1, 1});
    Lab lab({40, 40});
    paste(lab, copy_from(source.world(), {0, 0, 40, 40}));
    CHECK(lab.world().open_doors.size() == 8);
    CHECK(lab.run(3).counts() == source.counts());
}

}  // namespace scree::test
