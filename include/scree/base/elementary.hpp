#pragma once

// Elementary functions that give the same bits on every platform, which the C library's do not. They use only
// operations that IEEE 754 rounds exactly. trigonometry.hpp has the sine and the cosine.

namespace scree {

/// These three have a relative error under 1e-14.
double exponential(double x);
double logarithm(double x);
/// Returns the angle of the vector (x, y), from -π to π.
double arc_tangent(double y, double x);

/// A whole exponent is worked out by multiplying, so a small power of a whole number is exact.
double power(double base, double exponent);

}  // namespace scree
