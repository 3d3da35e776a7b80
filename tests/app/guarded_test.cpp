#include "app/session/guarded.hpp"

#include <latch>

#include "support/catch.hpp"

namespace scree::test {

TEST_CASE("A guarded value is seen only once its work, and what follows that, are done", "[threads]") {
    Guarded<std::vector<int>> numbers;
    std::latch served(3);
    int servings = 0;
    const auto fill = [&](std::vector<int>& value) {
        served.wait();
        value.assign(100'000, 7);
    };
    numbers.run({fill, [&] { numbers->push_back(8); }}, std::chrono::milliseconds(1), [&] {
        CHECK(numbers.is_busy());
        served.count_down();
        if (++servings == 3) CHECK(numbers->size() == 100'001);
    });
    CHECK(servings == 3);
    CHECK(numbers->size() == 100'001);
}

TEST_CASE("What the work on a guarded value throws reaches its caller, and not what waited for it",
          "[threads]") {
    Guarded<std::vector<int>> numbers;
    std::latch served(1);
    const auto fail = [&](std::vector<int>& value) {
        served.wait();
        value.at(1) = 0;
    };
    const auto look = [&] {
        served.count_down();
        CHECK_NOTHROW(numbers->clear());
    };
    CHECK_THROWS_AS(numbers.run({fail}, std::chrono::milliseconds(1), look), std::out_of_range);
}

}  // namespace scree::test
