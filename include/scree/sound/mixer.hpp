#pragma once

#include <memory>

#include "scree/sound/cues.hpp"

namespace scree {

/// The synthesizer, which turns cues into samples. It is deterministic: the same calls give the same samples.
class Mixer {
public:
    static constexpr int frames_per_second = 48'000;
    /// One sample for the left channel, and one for the right.
    using Frame = std::array<std::int16_t, 2>;

    Mixer();
    ~Mixer();
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;

    /// Starts the strikes, and sets the levels of the beds, which fade unless this is called again soon. `pace`
    /// is the speed of the simulation relative to real time. Slow motion lowers the pitch.
    void hear(const Cues& cues, float pace = 1);
    /// Sets the volume, from 0 to 1. The amplitude is its square.
    void set_volume(float volume) { wanted_volume_ = volume * volume; }
    void render(std::span<Frame> frames);
    bool is_silent() const;

private:
    struct Voices;

    void render_block(std::span<Frame> frames);

    std::unique_ptr<Voices> voices_;
    Cues cues_;
    std::array<Stereo, bed_count> levels_{};
    float seconds_since_cues_ = 0;
    float pitch_ = 1;
    float wanted_pitch_ = 1;
    float motor_hertz_ = 100;
    float volume_ = 1;
    float wanted_volume_ = 1;
    float ducking_ = 1;
    std::uint64_t strikes_made_ = 0;
};

}  // namespace scree
