#include "sound/beds.hpp"

namespace scree::sound {

void BedVoice::scatter(float chance, float low_hertz, float high_hertz, float seconds) {
    if (!random_.sample(Chance(chance))) return;
    Resonator& grain = grains_[next_grain_++ % grains_.size()];
    grain.tune(random_.between(low_hertz, high_hertz), seconds);
    const float strength = random_.between(0, 1);
    grain.excite(strength * strength * strength * 0.2F);
}

void BedVoice::noise(std::span<float> block, float gain, bool is_low) {
    for (float& sample : block) {
        filters_[0].feed(white_noise(random_));
        filters_[1].feed(is_low ? filters_[0].low() : filters_[0].band());
        sample = filters_[1].low() * gain;
    }
}

/// Fills a block with a low-pass filtered sawtooth wave.
void BedVoice::hum(std::span<float> block, float hertz, float gain) {
    for (float& sample : block) {
        cycle_ += hertz * sample_seconds;
        cycle_ -= std::floor(cycle_);
        filters_[0].feed(2 * cycle_ - 1);
        filters_[1].feed(filters_[0].low());
        sample = filters_[1].low() * gain;
    }
}

void BedVoice::render(std::span<float> block, float level, float pitch, float motor_hertz) {
    wander_ += (random_.between(-12, 12) - wander_) * 0.004F;
    const auto tune = [&](float hertz, float sharpness, float highest) {
        filters_[0].tune(hertz * pitch, sharpness);
        filters_[1].tune(highest * pitch, 0.8F);
    };
    switch (bed_) {
        case Bed::Sand:
            tune(3800, 0.9F, 6500);
            noise(block, 0.13F * (1 + wander_ * 0.3F), false);
            break;
        case Bed::Water:
            tune(750, 0.8F, 2600);
            noise(block, 0.3F * (1 + wander_ * 0.5F), false);
            scatter(0.03F + 0.12F * level, 400 * pitch, 1700 * pitch, 0.012F);
            break;
        case Bed::Fire:
            tune(170, 0.8F, 500);
            noise(block, 0.9F * (1 + wander_ * 0.6F), true);
            scatter(0.02F + 0.08F * level, 900 * pitch, 4200 * pitch, 0.0012F);
            break;
        case Bed::Steam:
            // Steam is a hiss, whose band narrows to a whistle as it gets louder.
            tune(2100 + 500 * level + 60 * wander_, 2 + 60 * level * level, 5000);
            noise(block, 0.12F + 0.5F * level * level, false);
            break;
        case Bed::Wind:
            tune(260 + 300 * level + 130 * wander_, 2.5F, 900);
            noise(block, 0.7F * (1 + wander_ * 0.5F), false);
            break;
        case Bed::Sparks:
            tune(2200, 1.5F, 4000);
            hum(block, 100 * pitch, 0.03F * (1 + wander_));
            scatter(0.03F, 2500 * pitch, 6000 * pitch, 0.0005F);
            break;
        case Bed::Motor:
            tune(420, 1.2F, 800);
            hum(block, motor_hertz * pitch, 0.07F);
            break;
        case Bed::Rewind:
            tune(900 + 500 * wander_, 6, 2000);
            noise(block, 0.3F, false);
            break;
    }
    for (Resonator& grain : grains_) {
        for (float& sample : block) sample += grain.next();
        grain.flush_to_zero();
    }
}

}  // namespace scree::sound
