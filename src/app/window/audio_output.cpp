#include "app/window/audio_output.hpp"

#include <AL/al.h>
#include <AL/alc.h>

#include <chrono>

#include "scree/platform/system.hpp"

namespace scree {
namespace {

constexpr auto block_duration = std::chrono::milliseconds(15);
using SoundBlock = std::array<Mixer::Frame, Mixer::frames_per_second * block_duration.count() / 1000>;

/// The query ALC_CONNECTED, from the extension ALC_EXT_disconnect.
constexpr ALCenum is_connected_query = 0x313;

}  // namespace

/// OpenAL's default device, with one source that streams.
class SoundDevice {
public:
    SoundDevice()
        : device_(alcOpenDevice(nullptr)),
          context_(device_ != nullptr ? alcCreateContext(device_, nullptr) : nullptr) {
        if (context_ == nullptr) return;
        alcMakeContextCurrent(context_);
        alGenSources(1, &source_);
        alGenBuffers(buffer_count, buffers_.data());
    }
    ~SoundDevice() {
        if (context_ != nullptr) {
            alDeleteSources(1, &source_);
            alDeleteBuffers(buffer_count, buffers_.data());
            alcMakeContextCurrent(nullptr);
            alcDestroyContext(context_);
        }
        if (device_ != nullptr) alcCloseDevice(device_);
    }
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;

    bool works() const {
        ALCint is_connected = context_ != nullptr ? 1 : 0;
        if (context_ != nullptr) alcGetIntegerv(device_, is_connected_query, 1, &is_connected);
        return is_connected != 0;
    }

    /// Refills the buffers that have been played.
    void refill(auto fill) {
        ALint played = 0;
        alGetSourcei(source_, AL_BUFFERS_PROCESSED, &played);
        for (int left = played + buffer_count - used_; left > 0; --left) {
            ALuint buffer = 0;
            if (used_ < buffer_count)
                buffer = buffers_[used_++];
            else
                alSourceUnqueueBuffers(source_, 1, &buffer);
            SoundBlock block;
            fill(block);
            alBufferData(buffer, AL_FORMAT_STEREO16, block.data(), sizeof block, Mixer::frames_per_second);
            alSourceQueueBuffers(source_, 1, &buffer);
        }
        ALint state = 0;
        alGetSourcei(source_, AL_SOURCE_STATE, &state);
        if (state != AL_PLAYING) alSourcePlay(source_);
    }

private:
    /// Six blocks are 90 ms, which outlasts the device's own buffer and is still an acceptable latency.
    static constexpr int buffer_count = 6;

    ALCdevice* device_;
    ALCcontext* context_;
    ALuint source_ = 0;
    std::array<ALuint, buffer_count> buffers_{};
    int used_ = 0;
};

AudioOutput::AudioOutput() = default;

AudioOutput::~AudioOutput() {
    is_stopping_ = true;
    if (thread_.joinable()) thread_.join();
}

void AudioOutput::play(const Cues& cues, float pace) {
    const std::scoped_lock lock(lock_);
    mixer_.hear(cues, pace);
    if (thread_.joinable() || browser_device_ || mixer_.is_silent()) return;
    if (platform::is_browser())
        browser_device_ = std::make_unique<SoundDevice>();
    else
        thread_ = std::thread([this] { run(); });
}

void AudioOutput::refill() {
    if (browser_device_) browser_device_->refill([&](SoundBlock& block) { mixer_.render(block); });
}

void AudioOutput::set_volume(float volume) {
    const std::scoped_lock lock(lock_);
    mixer_.set_volume(volume);
}

void AudioOutput::run() {
    const auto fill = [&](SoundBlock& block) {
        const std::scoped_lock lock(lock_);
        mixer_.render(block);
    };
    bool has_had_device = false;
    while (!is_stopping_) {
        for (SoundDevice device; device.works() && !is_stopping_;
             std::this_thread::sleep_for(block_duration / 2)) {
            device.refill(fill);
            has_had_device = true;
        }
        // A machine that never had a device is not asked again, because the system's sound library would print
        // an error each time.
        const int blocks_to_wait = has_had_device ? 200 : INT32_MAX;
        // The mixer keeps running and its output is discarded, or all the sounds would play at once when a
        // device appears.
        for (int waited = 0; waited < blocks_to_wait && !is_stopping_; ++waited) {
            SoundBlock unheard;
            fill(unheard);
            std::this_thread::sleep_for(block_duration);
        }
    }
}

}  // namespace scree
