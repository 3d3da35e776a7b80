#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>

#include "scree/sound/mixer.hpp"

namespace scree {

class SoundDevice;

/// Plays cues on the machine's sound device, from a thread of its own, so that a slow tick leaves no gap. The
/// device is opened at the first sound. With none it stays quiet, and one that goes is looked for every few
/// seconds.
class AudioOutput {
public:
    AudioOutput();
    ~AudioOutput();
    AudioOutput(const AudioOutput&) = delete;
    AudioOutput& operator=(const AudioOutput&) = delete;

    void play(const Cues& cues, float pace);
    void set_volume(float volume);
    /// To be called in each frame, for a browser, which has no such thread.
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
