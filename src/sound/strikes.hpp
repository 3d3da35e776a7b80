#pragma once

#include "sound/signal.hpp"

namespace scree::sound {

/// The synthesizer of one strike, by modal synthesis: a few decaying partials, and a burst of filtered noise.
class StrikeVoice {
public:
    /// `pitch` multiplies the strike's frequencies, and divides its length.
    StrikeVoice(const Strike& strike, float pitch, std::uint64_t seed);

    void render(std::span<float> block);
    Stereo gain() const { return strike_.gain; }
    bool is_over() const { return age_ > 9 * strike_.seconds + longest_scatter; }

private:
    /// The seconds after its start within which a strike may add further sounds: falling shards, or a chime's
    /// notes.
    static constexpr float longest_scatter = 0.35F;

    void modulate(float seconds);

    Strike strike_;
    Random random_;
    std::array<Resonator, 4> partials_;
    std::size_t struck_ = 0;
    std::array<Filter, 2> filters_;
    float noise_ = 0;
    float noise_kept_ = 0;  ///< The factor by which the noise decays in each sample.
    float age_ = 0;
};

}  // namespace scree::sound
