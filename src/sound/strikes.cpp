#include "sound/strikes.hpp"

namespace scree::sound {
namespace {

struct Recipe {
    std::array<float, 4> partials;  ///< the amplitude of each partial
    float noise;
    float noise_hertz;    ///< The noise filter's cutoff, as a multiple of the strike's frequency.
    float noise_seconds;  ///< The noise's decay time, as a multiple of the strike's.
};

/// The timbre of each kind of strike, in the order of `Strike::Kind`.
constexpr std::array<Recipe, 5> recipes{{
    {{0.6F, 0.25F, 0.1F, 0.04F}, 1.0F, 2, 0.15F},
    {{0.3F, 0.2F, 0.15F, 0.1F}, 1.1F, 3, 0.6F},
    {{0.2F, 0, 0, 0}, 1.8F, 1.8F, 1},
    {{0.55F, 0, 0, 0}, 7, 4, 1},
    {{0.8F, 0, 0, 0}, 0, 1, 1},
}};

/// The frequency ratios of the first four bending modes of a bar with free ends.
constexpr std::array<float, 4> overtones{1, 2.76F, 5.4F, 8.93F};
/// The frequency ratios of a major triad and the octave.
constexpr std::array<float, 4> chime_notes{1, 1.26F, 1.5F, 2};

}  // namespace

StrikeVoice::StrikeVoice(const Strike& strike, float pitch, std::uint64_t seed)
    : strike_(strike), random_(seed) {
    const Recipe& recipe = recipes[static_cast<std::size_t>(strike.kind)];
    // The pitch varies at random, so that no two knocks are just alike.
    strike_.hertz *= strike.kind == Strike::Kind::Chime ? 1 : pitch * random_.between(0.93F, 1.07F);
    strike_.seconds /= pitch;
    for (std::size_t index = 0; index < partials_.size(); ++index) {
        partials_[index].tune(strike_.hertz * overtones[index],
                              strike_.seconds / static_cast<float>(1 + index));
        partials_[index].excite(recipe.partials[index]);
    }
    for (Filter& filter : filters_) filter.tune(strike_.hertz * recipe.noise_hertz, 0.8F);
    noise_ = recipe.noise;
    noise_kept_ = std::exp(-sample_seconds / (strike_.seconds * recipe.noise_seconds));
}

void StrikeVoice::modulate(float seconds) {
    constexpr float shards_a_second = 45;
    if (strike_.kind == Strike::Kind::Shatter && age_ < longest_scatter &&
        random_.sample(Chance(shards_a_second * seconds))) {
        Resonator& shard = partials_[++struck_ % partials_.size()];
        shard.tune(strike_.hertz * random_.between(1.2F, 3.5F), strike_.seconds / 2);
        shard.excite(0.3F * (1 - age_ / longest_scatter));
    }
    if (strike_.kind == Strike::Kind::Chime && struck_ + 1 < chime_notes.size() &&
        age_ > 0.11F * static_cast<float>(struck_ + 1)) {
        ++struck_;
        partials_[struck_].tune(strike_.hertz * chime_notes[struck_], strike_.seconds);
        partials_[struck_].excite(0.6F);
    }
    // A splash rises in pitch. A blast falls, as its bang turns to a rumble.
    if (strike_.kind == Strike::Kind::Splash)
        partials_[0].tune(strike_.hertz * (0.5F + 4 * age_), strike_.seconds / 2);
    if (strike_.kind == Strike::Kind::Boom) {
        partials_[0].tune(strike_.hertz * (0.7F + 0.8F / (1 + 25 * age_)), strike_.seconds * 0.6F);
        for (Filter& filter : filters_) filter.tune(strike_.hertz * (2 + 9 / (1 + 30 * age_)), 0.8F);
    }
}

void StrikeVoice::render(std::span<float> block) {
    constexpr float attack_seconds = 0.0015F;
    modulate(static_cast<float>(block.size()) * sample_seconds);
    for (float& sample : block) {
        filters_[0].feed(white_noise(random_));
        filters_[1].feed(filters_[0].low());
        sample = filters_[1].low() * (noise_ *= noise_kept_);
        for (Resonator& partial : partials_) sample += partial.next();
        sample *= std::min(1.0F, (age_ += sample_seconds) / attack_seconds);
    }
    if (noise_ < 1e-6F) noise_ = 0;
    for (Resonator& partial : partials_) partial.flush_to_zero();
}

}  // namespace scree::sound
