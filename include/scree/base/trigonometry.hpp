#pragma once

// Trigonometry that gives the same bits on every platform, which the C library's does not.

namespace scree {

struct SineAndCosine {
    double sine = 0;
    double cosine = 1;
};

/// Computes both with only those operations that IEEE 754 rounds exactly. For angles within a thousand turns,
/// the error is under 1e-12.
SineAndCosine sine_and_cosine(double radians);

}  // namespace scree
