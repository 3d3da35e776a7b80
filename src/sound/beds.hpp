#pragma once

#include "sound/signal.hpp"

namespace scree::sound {

/// The synthesizer of one bed. It renders at full amplitude, and the mixer applies the level.
class BedVoice {
public:
    BedVoice(Bed bed, std::uint64_t seed) : bed_(bed), random_(seed) {}

    /// Fills a block with samples. `level` is how loud the bed will be played, which changes its timbre.
    /// `pitch` multiplies every frequency.
    void render(std::span<float> block, float level, float pitch, float motor_hertz);

private:
    /// With the given chance, starts a short resonance at a random frequency, such as a drip or a crackle.
    void scatter(float chance, float low_hertz, float high_hertz, float seconds);
    void noise(std::span<float> block, float gain, bool is_low);
    void hum(std::span<float> block, float hertz, float gain);

    Bed bed_;
    Random random_;
    std::array<Filter, 2> filters_;
    std::array<Resonator, 4> grains_;
    std::size_t next_grain_ = 0;
    float wander_ = 0;  ///< A slow random drift around 0, which modulates the sound.
    float cycle_ = 0;
};

}  // namespace scree::sound
