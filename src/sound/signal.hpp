#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scree/base/random.hpp"
#include "scree/sound/mixer.hpp"

// What sounds are made of. Each makes one sample at a time.
namespace scree::sound {

inline constexpr float sample_seconds = 1.0F / Mixer::frames_per_second;

/// From -1 to 1.
inline float white_noise(Random& random) {
    return random.between(-1, 1);
}

/// Two poles, in the state-variable form, which takes a changing tune with no click.
class Filter {
public:
    void tune(float hertz, float sharpness) {
        constexpr float highest = 7000;  // above a sixth of the rate, this form is not stable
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

/// A sine that starts from nothing, and may die away.
class Resonator {
public:
    void tune(float hertz, float seconds) {
        constexpr float highest = 12'000;
        turn_ = direction_at(2 * std::numbers::pi_v<float> * std::min(hertz, highest) * sample_seconds) *
                std::exp(-sample_seconds / seconds);
    }
    /// Adds to what is left of its last ringing.
    void excite(float amplitude) { phase_.x += amplitude; }
    float next() { return (phase_ = rotated(phase_, turn_)).y; }
    /// Before its numbers get so small that they are slow.
    void flush_to_zero() {
        if (dot(phase_, phase_) < 1e-12F) phase_ = {};
    }

private:
    Vec2 turn_;
    Vec2 phase_;
};

}  // namespace scree::sound
