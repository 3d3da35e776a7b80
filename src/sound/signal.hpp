#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scree/base/random.hpp"
#include "scree/sound/mixer.hpp"

// The building blocks of the synthesizer. Each makes one sample at a time.
namespace scree::sound {

inline constexpr float sample_seconds = 1.0F / Mixer::frames_per_second;

/// Returns a uniformly random sample from -1 to 1.
inline float white_noise(Random& random) {
    return random.between(-1, 1);
}

/// A two-pole state-variable filter in Chamberlin's form, with low-pass and band-pass outputs. It can be
/// retuned without a click. `sharpness` is its quality factor, Q.
class Filter {
public:
    void tune(float hertz, float sharpness) {
        constexpr float highest = 7000;  // This form is not stable above a sixth of the sample rate.
        step_ = 2 * std::sin(std::numbers::pi_v<float> * std::min(hertz, highest) * sample_seconds);
        damping_ = 1 / std::max(sharpness, 0.8F);
    }
    void feed(float sample) {
        low_ += step_ * band_;
        band_ += step_ * (sample - low_ - damping_ * band_);
    }
    float low() const { return low_; }
    float band() const { return band_ * damping_; }

private:
    float step_ = 0;
    float damping_ = 1;
    float low_ = 0;
    float band_ = 0;
};

/// A decaying sine oscillator, which is silent until it is excited. Its state is a complex number that each
/// sample rotates and shrinks. `seconds` is the time constant of the decay.
class Resonator {
public:
    void tune(float hertz, float seconds) {
        constexpr float highest = 12'000;
        turn_ = direction_at(2 * std::numbers::pi_v<float> * std::min(hertz, highest) * sample_seconds) *
                std::exp(-sample_seconds / seconds);
    }
    /// Adds an impulse to whatever is left of the last oscillation.
    void excite(float amplitude) { phase_.x += amplitude; }
    float next() { return (phase_ = rotated(phase_, turn_)).y; }
    /// Stops an inaudible oscillation before its numbers become denormal, which would be slow.
    void flush_to_zero() {
        if (dot(phase_, phase_) < 1e-12F) phase_ = {};
    }

private:
    Vec2 turn_;
    Vec2 phase_;
};

}  // namespace scree::sound
