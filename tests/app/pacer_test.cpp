#include "app/window/pacer.hpp"

#include "support/catch.hpp"

namespace scree::test {

TEST_CASE("Ticks come 60 to a second at any frame rate") {
    const int frames_per_second = GENERATE(5, 30, 60, 144);
    Pacer pacer;
    pacer.hold(0);
    int ticks = 0;
    for (int frame = 1; frame <= 10 * frames_per_second; ++frame)
        pacer.catch_up([&] { return static_cast<double>(frame) / frames_per_second; }, [&] { ++ticks; });
    CHECK(std::abs(ticks - 600) <= 1);
}

TEST_CASE("Slow ticks slow time, and still leave a frame between each two") {
    Pacer pacer;
    double clock = 1;
    for (int frame = 0; frame < 20; ++frame) {
        int ticks = 0;
        pacer.catch_up([&] { return clock; }, [&] { clock += 0.1, ++ticks; });
        CHECK(ticks == 1);
    }
}

}  // namespace scree::test
