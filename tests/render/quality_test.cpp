#include "scree/render/quality.hpp"

#include "support/catch.hpp"

namespace scree::test {

TEST_CASE("Quality settles on the best step that a machine can draw in time") {
    // Seconds for a frame at each step.
    const auto [costs, expected] =
        GENERATE(table<std::array<double, 3>, Quality>({{{0.001, 0.002, 0.003}, Quality::Full},
                                                        {{0.004, 0.02, 0.04}, Quality::Fair},
                                                        {{0.002, 0.006, 0.02}, Quality::Fair},
                                                        {{0.02, 0.1, 0.2}, Quality::Plain}}));
    QualityGovernor governor;
    governor.note_frame(2);
    CHECK(governor.quality() == Quality::Full);
    int frames_at_it = 0;
    for (int frame = 0; frame < 10'000; ++frame) {
        governor.note_frame(costs.at(static_cast<std::size_t>(governor.quality())));
        frames_at_it += governor.quality() == expected ? 1 : 0;
    }
    CHECK(frames_at_it > 9800);
}

}  // namespace scree::test
