// Holds each vector routine to its plain version, on every target that this processor has.

#include "sim/vector/targets.hpp"

#include "scree/base/random.hpp"
#include "scree/sim/simulation.hpp"
#include "support/catch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/rows_test.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

using Bytes = std::array<std::uint8_t, 64>;

/// Half of them lie where a signed or an unsigned byte wraps.
std::uint8_t random_byte(Random& random) {
    constexpr std::array<std::uint8_t, 6> extremes{0, 1, 126, 127, 128, 255};
    return random.one_in(2) ? extremes[random.pick(extremes.size())]
                            : static_cast<std::uint8_t>(random.pick(256));
}

/// The names of the routines that differ from the plain ones, on some random rows.
std::string differing_routines(std::uint64_t seed) {
    Random random(seed);
    Bytes a;
    Bytes b;
    MaterialSet set;
    for (std::size_t x = 0; x < a.size(); ++x) {
        a[x] = random_byte(random);
        b[x] = random_byte(random);
        set.insert(static_cast<MaterialId>(random.pick(256)));
    }
    const std::uint8_t value = random_byte(random);
    const auto signed_value = static_cast<std::int8_t>(value);
    const Mask mask = random.bits();

    std::string names;
    const auto compare = [&](const char* name, Mask vector, Mask plain) {
        if (vector != plain) names += name;
    };
    compare("equal_to ", rows::equal_to(a.data(), value), plain_rows::equal_to(a.data(), value));
    compare("less_than ", rows::less_than(a.data(), value), plain_rows::less_than(a.data(), value));
    compare("signed_less_than ", rows::signed_less_than(a.data(), signed_value),
            plain_rows::signed_less_than(a.data(), signed_value));
    compare("equal ", rows::equal(a.data(), b.data()), plain_rows::equal(a.data(), b.data()));
    compare("less ", rows::less(a.data(), b.data()), plain_rows::less(a.data(), b.data()));
    compare("among ", rows::among(a.data(), set), plain_rows::among(a.data(), set));

    // Each change works on what the last has left.
    Bytes plain = a;
    const auto compare_rows = [&](const char* name) {
        if (std::exchange(a, plain) != plain) names += name;
    };
    rows::fill_where(mask & mask << 1, a.data(), signed_value);
    plain_rows::fill_where(mask & mask << 1, plain.data(), signed_value);
    compare_rows("fill_where ");
    rows::negate_where(mask, a.data());
    plain_rows::negate_where(mask, plain.data());
    compare_rows("negate_where ");
    const std::int8_t low = std::min<std::int8_t>(signed_value, 0);
    rows::increment_where(~mask, a.data(), low, INT8_MAX);
    plain_rows::increment_where(~mask, plain.data(), low, INT8_MAX);
    compare_rows("increment_where ");
    rows::add_where(mask, a.data(), value);
    plain_rows::add_where(mask, plain.data(), value);
    compare_rows("add_where ");
    rows::limit_where(mask, a.data(), b.data());
    plain_rows::limit_where(mask, plain.data(), b.data());
    compare_rows("limit_where ");

    Bytes plain_b = b;
    rows::Swapper(~mask).swap(a.data(), b.data());
    plain_rows::Swapper(~mask).swap(plain.data(), plain_b.data());
    if (a != plain || b != plain_b) names += "Swapper";
    return names;
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(differing_routines);

TEST_CASE("Each vector routine does what its plain version does") {
    for (const VectorTarget& target : vector_targets()) {
        std::string names;
        force_vector_target(target);
        for (std::uint64_t seed = 0; seed < 500 && names.empty(); ++seed)
            names = HWY_DYNAMIC_DISPATCH(differing_routines)(seed);
        force_vector_target({});
        CAPTURE(target.name, names);
        CHECK(names.empty());
    }
}

}  // namespace scree
#endif
