#include "cli/screen_search.hpp"

#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

double sprayed_share(const Benchmark& screen) {
    double share = 0;
    for (const TimedCommand& each : screen.scene.draws)
        if (const double fill = std::get<Draw>(each.command).fill; fill < 1) share += fill;
    return share;
}

}  // namespace

TEST_CASE("The search for slow screens keeps the worst that it has tried, and improves on random ones") {
    constexpr int tries = 90;
    const int seed = GENERATE(range(0, seeds(3)));
    std::vector<double> costs;
    const std::vector<Benchmark> found = find_slowest_screens(
        *materials_with(), Random(seed), tries,
        [&](const Benchmark& screen) { return costs.emplace_back(sprayed_share(screen)); });
    REQUIRE(found.size() > 1);
    CHECK(std::ranges::is_sorted(found, std::greater(), sprayed_share));
    CHECK(sprayed_share(found.front()) == std::ranges::max(costs));
    CHECK(sprayed_share(found.front()) > std::ranges::max(std::span(costs).first(2 * tries / 3)));
    CHECK(Lab(found.front().scene).counts().size() > 1);
}

TEST_CASE("One try is a search too") {
    CHECK(find_slowest_screens(*materials_with(), Random(1), 1, sprayed_share).size() == 1);
}

}  // namespace scree::test
