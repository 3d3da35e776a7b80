#include "scree/base/elementary.hpp"

#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace scree {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Evaluates x (1 + s / 3 + s² / 5 + ...). That is atanh x for s = x², and atan x for s = -x².
double odd_series(double x, double s) {
    double sum = 0;
    for (int divisor = 25; divisor > 0; divisor -= 2) sum = sum * s + 1.0 / divisor;
    return x * sum;
}

/// Returns the arc tangent of a slope from 0 to 1. Halving the angle twice makes the series converge quickly.
double angle_of_slope(double slope) {
    for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
    return 4 * odd_series(slope, -slope * slope);
}

}  // namespace

double exponential(double x) {
    if (std::isnan(x)) return x;
    if (std::abs(x) > 800) return x > 0 ? infinity : 0;
    // With x = k ln 2 + r, the result is 2^k e^r. ln 2 is split in two, so that k times its first part is
    // exact.
    constexpr double ln2_high = 0x1.62e42feep-1;
    constexpr double ln2_low = 0x1.a39ef35793c76p-33;
    const double k = std::floor(x / std::numbers::ln2 + 0.5);
    const double rest = x - k * ln2_high - k * ln2_low;
    double sum = 1;
    for (int term = 14; term > 0; --term) sum = 1 + sum * rest / term;
    return std::ldexp(sum, static_cast<int>(k));
}

double logarithm(double x) {
    if (x == 0 || x == infinity) return x == 0 ? -infinity : x;
    if (!(x > 0)) return not_a_number;
    // With x = 2^k m and m near 1, the result is k ln 2 + 2 atanh((m - 1) / (m + 1)).
    int k = 0;
    double m = std::frexp(x, &k);
    if (m < std::numbers::sqrt2 / 2) m *= 2, --k;
    const double ratio = (m - 1) / (m + 1);
    return k * std::numbers::ln2 + 2 * odd_series(ratio, ratio * ratio);
}

double arc_tangent(double y, double x) {
    constexpr double quarter = std::numbers::pi / 2;
    const double rise = std::abs(y);
    const double run = std::abs(x);
    double angle = rise == 0     ? 0
                   : rise == run ? quarter / 2
                   : rise < run  ? angle_of_slope(rise / run)
                                 : quarter - angle_of_slope(run / rise);
    if (x < 0) angle = 2 * quarter - angle;
    return y < 0 ? -angle : angle;
}

double power(double base, double exponent) {
    if (exponent == 0.5) return std::sqrt(base);
    if (exponent != std::floor(exponent) || std::abs(exponent) > 0x1p31)
        return base == 1 ? 1 : exponential(exponent * logarithm(base));
    double result = 1;
    for (auto bits = static_cast<std::int64_t>(std::abs(exponent)); bits != 0; bits /= 2, base *= base)
        if (bits % 2 != 0) result *= base;
    return exponent < 0 ? 1 / result : result;
}

}  // namespace scree
