#include "app/session/guarded.hpp"

#include <latch>

#include "support/catch.hpp"

namespace scree::test {

TEST_CASE("A guarded value is seen only once the work on it is done", "[threads]") {
    Guarded<std::vector<int>> numbers;
    std::latch served(3);
    int servings = 0;
    numbers.work_on(
        [&](std::vector<int>& value) {
            served.wait();
            value.assign(100'000, 7);
        },
        std::chrono::milliseconds(1),
        [&] {
            CHECK(numbers.is_busy());
            served.count_down();
            if (++servings == 3) CHECK(numbers->size() == 100'000);
        });
    CHECK(servings == 3);
    CHECK_FALSE(numbers.is_busy());
}

TEST_CASE("What the work on a guarded value throws reaches the caller", "[threads]") {
    Guarded<std::vector<int>> numbers;
    const auto fail = [](std::vector<int>& value) { value.at(1) = 0; };
    CHECK_THROWS_AS(numbers.work_on(fail, std::chrono::milliseconds(1), [] {}), std::out_of_range);
}

}  // namespace scree::test
