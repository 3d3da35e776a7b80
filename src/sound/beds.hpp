#pragma once

#include "sound/signal.hpp"

namespace scree::sound {

/// Makes the sound of one bed, at its loudest.
class BedVoice {
public:
    BedVoice(Bed bed, std::uint64_t seed) : bed_(bed), random_(seed) {}

    /// `level` is how loud it is meant to be, and `pitch` multiplies every frequency.
    void render(std::span<float> block, float level, float pitch, float motor_hertz);

private:
    /// Now and then starts a drop, or a crack.
    void scatter(float chance, float low_hertz, float high_hertz, float seconds);
    void noise(std::span<float> block, float gain, bool is_low);
    void hum(std::span<float> block, float hertz, float gain);

    Bed bed_;
    Random random_;
    std::array<Filter, 2> filters_;
    std::array<Resonator, 4> grains_;
    std::size_t next_grain_ = 0;
    float wander_ = 0;  ///< drifts slowly, around 0
    float cycle_ = 0;
};

}  // namespace scree::sound
