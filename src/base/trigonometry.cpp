#include "scree/base/trigonometry.hpp"

#include <cmath>
#include <numbers>

namespace scree {
namespace {

/// Evaluates 1 - x² / (n (n + 1)) * (1 - x² / ((n + 2) (n + 3)) * (...)) with n = `First` and x² = `square`.
/// This is the Taylor series of cos x for n = 1, and of (sin x) / x for n = 2.
template <int First>
double series(double square) {
    constexpr int last = 14;
    constexpr double factor = 1.0 / (First * (First + 1));
    if constexpr (First > last)
        return 1;
    else
        return 1 - square * factor * series<First + 2>(square);
}

}  // namespace

SineAndCosine sine_and_cosine(double radians) {
    constexpr double quarter = std::numbers::pi / 2;
    constexpr double largest_countable = 1e9;
    if (!(std::abs(radians) < largest_countable)) radians = std::fmod(radians, 4 * quarter);
    if (std::isnan(radians)) return {radians, radians};

    const double quarters = std::floor(radians / quarter + 0.5);
    const double rest = radians - quarters * quarter;
    const double sine = rest * series<2>(rest * rest);
    const double cosine = series<1>(rest * rest);
    switch (static_cast<int>(quarters) & 3) {
        case 0: return {sine, cosine};
        case 1: return {cosine, -sine};
        case 2: return {-sine, -cosine};
        default: return {-cosine, sine};
    }
}

}  // namespace scree
