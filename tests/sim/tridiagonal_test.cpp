#include "scree/base/random.hpp"
#include "sim/powder/tridiagonal_system.hpp"
#include "support/catch.hpp"

namespace scree::test {

TEST_CASE("The tridiagonal solver finds the values from which its right side was made") {
    const std::size_t count = GENERATE(1, 2, 3, 8, 101);
    Random random(count);
    TridiagonalSystem system;
    system.reset(count);
    // The first and the last are the zeros beyond the ends.
    std::vector<float> wanted(count + 2);
    for (std::size_t i = 0; i < count; ++i) wanted[i + 1] = random.between(-5, 5);
    for (float& coupling : system.couplings) coupling = random.between(0, 20);
    for (std::size_t i = 0; i < count; ++i)
        system.values[i] = wanted[i + 1] + system.couplings[i] * (wanted[i + 1] - wanted[i]) +
                           system.couplings[i + 1] * (wanted[i + 1] - wanted[i + 2]);
    system.solve();
    for (std::size_t i = 0; i < count; ++i) CHECK(system.values[i] == Approx(wanted[i + 1]).margin(1e-3));
}

}  // namespace scree::test
