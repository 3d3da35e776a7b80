#include <cmath>

#include "scree/sound/mixer.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

struct Heard {
    std::vector<Mixer::Frame> frames;

    double loudness(std::size_t ear = 0) const {
        double sum = 0;
        for (const Mixer::Frame& frame : frames) sum += std::pow(frame[ear] / 32768.0, 2);
        return std::sqrt(sum / static_cast<double>(frames.size()));
    }
    /// Of the left ear, by how often it crosses zero.
    double hertz() const {
        int crossings = 0;
        for (std::size_t index = 1; index < frames.size(); ++index)
            crossings += (frames[index][0] > 0) != (frames[index - 1][0] > 0) ? 1 : 0;
        return crossings / 2.0 * Mixer::frames_per_second / static_cast<double>(frames.size());
    }
};

Heard rendered(Mixer& mixer, int ticks) {
    Heard heard{std::vector<Mixer::Frame>(static_cast<std::size_t>(ticks) * Mixer::frames_per_second / 60)};
    mixer.render(heard.frames);
    return heard;
}

Heard heard_in(Lab& lab, int ticks) {
    Mixer mixer;
    Heard heard;
    for (; ticks > 0; --ticks) {
        const World& world = lab.run(1).world();
        mixer.hear(listen_to(world, world.events, world.grid.bounds()));
        append(heard.frames, rendered(mixer, 1).frames);
    }
    return heard;
}

Strike knock_of(const Lab& lab, const std::string& material, int atoms, float speed, Point cell = {50, 50}) {
    const std::array events{
        Event{Event::Kind::Impact, lab.world().materials->id_of(material), cell, atoms, speed}};
    return listen_to(lab.world(), events, {0, 0, 100, 100}).strikes.at(0);
}

}  // namespace

TEST_CASE("A world at rest is silent, live wires and all") {
    Lab lab({64, 64});
    lab.box("water", {0, 50}, {64, 14}).box("battery", {0, 0}, {4, 4}).box("copper", {4, 0}, {40, 4});
    REQUIRE(lab.settles_within(300));
    CHECK(heard_in(lab, 10).loudness() == 0);
}

TEST_CASE("Sand hisses, and a blast booms on its own side") {
    Lab dune({100, 100});
    const Heard hiss = heard_in(dune.box("sand", {40, 30}, {20, 70}), 40);
    Lab quarry({300, 100});
    const Heard boom = heard_in(quarry.hot_box("tnt", {10, 70}, {20, 20}, 600), 40);
    CHECK(hiss.loudness() > 0.001);
    CHECK(boom.loudness() > 3 * hiss.loudness());
    CHECK(hiss.hertz() > 5 * boom.hertz());
    CHECK(boom.loudness(0) > 1.5 * boom.loudness(1));
}

TEST_CASE("A knock goes by material, size, speed and distance, and a mod has a voice") {
    Lab lab({100, 100},
            {.materials = "[material]\nbronze = { density = 8800, conductivity = 60 }\ngong = { pitch = 70 }"});
    // With a mod there are more materials than ids, so only those that are drawn get one.
    for (int x = 0; const char* material : {"wood", "glass", "bronze", "gong"})
        lab.box(material, {x++, 0}, {1, 1});
    const Strike wood = knock_of(lab, "wood", 100, 3);
    CHECK(knock_of(lab, "glass", 100, 3).hertz > 3 * wood.hertz);
    CHECK(knock_of(lab, "wood", 1000, 3).hertz < wood.hertz / 2);
    CHECK(knock_of(lab, "wood", 100, 9).gain.left > 1.5F * wood.gain.left);
    CHECK(knock_of(lab, "wood", 100, 3, {50, 200}).gain.left < wood.gain.left / 5);
    CHECK(knock_of(lab, "bronze", 100, 3).seconds > 3 * wood.seconds);
    CHECK(knock_of(lab, "gong", 100, 3).hertz == 70);
}

TEST_CASE("Sound is deeper in slow motion, and fades with no click on pause and on mute") {
    Cues cues{.motor_hertz = 100};
    cues[Bed::Motor] = {1, 1};
    const auto hum_at = [&](Mixer& mixer, float pace) {
        for (int tick = 0; tick < 20; ++tick) {
            mixer.hear(cues, pace);
            rendered(mixer, 1);
        }
        return rendered(mixer, 8).hertz();
    };
    Mixer mixer;
    const double slow = hum_at(mixer, 0.125F);
    CHECK(slow < 0.6 * hum_at(mixer, 1));

    if (GENERATE(false, true)) mixer.set_volume(0);
    const Heard fading = rendered(mixer, 60);
    CHECK(std::ranges::adjacent_find(fading.frames, [](auto a, auto b) {
              return std::abs(a[0] - b[0]) > 400;
          }) == fading.frames.end());
    CHECK(mixer.is_silent());
}

TEST_CASE("No din reaches full scale") {
    Random random(GENERATE(range(0, seeds(2))));
    Mixer mixer;
    int peak = 0;
    for (int tick = 0; tick < 30; ++tick) {
        Cues cues{.motor_hertz = random.between(50, 400)};
        cues.beds.fill({1, 1});
        for (int count = 0; count < 3; ++count)
            cues.strikes.push_back({static_cast<Strike::Kind>(random.pick(5)),
                                    {1, 1},
                                    random.between(20, 20'000),
                                    random.between(0.001F, 2)});
        mixer.hear(cues, random.between(0.1F, 8));
        for (const Mixer::Frame& frame : rendered(mixer, 1).frames) peak = std::max(peak, std::abs(frame[0]));
    }
    CHECK(peak > 10'000);
    CHECK(peak < 30'000);
}

}  // namespace scree::test
