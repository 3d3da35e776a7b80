#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>

#include "scree/sound/mixer.hpp"

namespace scree {

class SoundDevice;

/// The audio output. It mixes cues and streams them to the sound device from a thread of its own, so that a
/// slow tick leaves no gap. The device is opened at the first sound. Without a device it stays silent, and if
/// the device is unplugged it looks for one every few seconds.
class AudioOutput {
public:
    AudioOutput();
    ~AudioOutput();
    AudioOutput(const AudioOutput&) = delete;
    AudioOutput& operator=(const AudioOutput&) = delete;

    void play(const Cues& cues, float pace);
    void set_volume(float volume);
    /// Refills the device's buffers in a browser, which has no audio thread. Call it in each frame.
    void refill();

private:
    void run();

    std::mutex lock_;
    Mixer mixer_;
    std::atomic<bool> is_stopping_ = false;
    std::thread thread_;
    std::unique_ptr<SoundDevice> browser_device_;
};

}  // namespace scree
