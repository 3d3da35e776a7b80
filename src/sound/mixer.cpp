#include "scree/sound/mixer.hpp"

#include "sound/beds.hpp"
#include "sound/strikes.hpp"

namespace scree {
namespace {

/// The number of frames in a block. Frequencies and filter settings change only between blocks.
constexpr std::size_t block_size = 100;
constexpr std::size_t most_voices = 20;
/// How long beds keep their levels without new cues. It is longer than the gap between two ticks in the slowest
/// motion.
constexpr float seconds_held = 0.16F;
constexpr float silence = 1e-4F;
/// Smoothing factors, as the fraction of the way to its target that a value moves in each block. `recovering`
/// is the limiter's release, and `swelling` is for levels, pitches and the volume.
constexpr float swelling = 0.04F;
constexpr float recovering = 0.004F;

/// Converts a sample to 16 bits with soft clipping, x / sqrt(1 + x²), which never reaches full scale.
std::int16_t limited(float sample) {
    constexpr float ceiling = 0.9F * INT16_MAX;
    return static_cast<std::int16_t>(ceiling * sample / std::sqrt(1 + sample * sample));
}

}  // namespace

struct Mixer::Voices {
    /// Each channel has its own voice with its own noise, which makes the beds sound wide.
    std::vector<std::array<sound::BedVoice, 2>> beds;
    std::vector<sound::StrikeVoice> strikes;
};

Mixer::Mixer() : voices_(std::make_unique<Voices>()) {
    for (std::size_t bed = 0; bed < bed_count; ++bed)
        voices_->beds.push_back({{{static_cast<Bed>(bed), Random(2 * bed).bits()},
                                  {static_cast<Bed>(bed), Random(2 * bed + 1).bits()}}});
}

Mixer::~Mixer() = default;

void Mixer::hear(const Cues& cues, float pace) {
    cues_.beds = cues.beds;
    if (cues.motor_hertz > 0) cues_.motor_hertz = cues.motor_hertz;
    seconds_since_cues_ = 0;
    wanted_pitch_ = std::pow(std::clamp(pace, 0.125F, 2.0F), 0.4F);
    // A new strike is dropped if all voices are busy, since cutting off an old one would click. Blasts may use
    // a few extra voices.
    for (const Strike& strike : cues.strikes)
        if (voices_->strikes.size() < most_voices + (strike.kind == Strike::Kind::Boom ? 4 : 0))
            voices_->strikes.emplace_back(strike, wanted_pitch_, Random(++strikes_made_).bits());
}

bool Mixer::is_silent() const {
    const auto is_faint = [](Stereo level) { return level.left + level.right < silence; };
    return (wanted_volume_ == 0 && volume_ < silence) ||
           (voices_->strikes.empty() && std::ranges::all_of(levels_, is_faint) &&
            std::ranges::all_of(cues_.beds, is_faint));
}

void Mixer::render(std::span<Frame> frames) {
    for (std::size_t done = 0; done < frames.size(); done += block_size)
        render_block(frames.subspan(done, std::min(block_size, frames.size() - done)));
}

void Mixer::render_block(std::span<Frame> frames) {
    const auto count = static_cast<float>(frames.size());
    if ((seconds_since_cues_ += count * sound::sample_seconds) > seconds_held) cues_.beds = {};
    pitch_ += (wanted_pitch_ - pitch_) * swelling;
    if (cues_.motor_hertz > 0) motor_hertz_ += (cues_.motor_hertz - motor_hertz_) * swelling;

    std::array<std::array<float, block_size>, 2> sums{};
    std::array<float, block_size> storage;
    const std::span block = std::span(storage).first(frames.size());
    // Every gain is interpolated across the block, since a step would click.
    const auto add = [&](std::size_t ear, float from, float to) {
        for (std::size_t index = 0; index < block.size(); ++index)
            sums[ear][index] += block[index] * (from + (to - from) * static_cast<float>(index) / count);
    };
    for (std::size_t bed = 0; bed < bed_count; ++bed) {
        const Stereo from = levels_[bed];
        Stereo& to = levels_[bed] = from * (1 - swelling) + cues_.beds[bed] * swelling;
        if (to.left + to.right < silence) {
            to = {};
            continue;
        }
        for (std::size_t ear = 0; ear < 2; ++ear) {
            voices_->beds[bed][ear].render(block, std::hypot(to.left, to.right), pitch_, motor_hertz_);
            add(ear, ear == 0 ? from.left : from.right, ear == 0 ? to.left : to.right);
        }
    }
    for (sound::StrikeVoice& voice : voices_->strikes) {
        voice.render(block);
        add(0, voice.gain().left, voice.gain().left);
        add(1, voice.gain().right, voice.gain().right);
    }
    std::erase_if(voices_->strikes, [](const sound::StrikeVoice& voice) { return voice.is_over(); });

    // This is a limiter. It turns a loud mix down, or the soft clipping would distort it.
    constexpr float loudest = 0.8F;
    float peak = loudest;
    for (const auto& ear : sums)
        for (const float sample : ear) peak = std::max(peak, std::abs(sample));
    const float from = volume_ * ducking_;
    ducking_ += (loudest / peak - ducking_) * (loudest / peak < ducking_ ? 0.5F : recovering);
    volume_ += (wanted_volume_ - volume_) * swelling;
    if (volume_ < silence * silence) volume_ = 0;
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const float gain = from + (volume_ * ducking_ - from) * static_cast<float>(index) / count;
        frames[index] = {limited(sums[0][index] * gain), limited(sums[1][index] * gain)};
    }
}

}  // namespace scree
