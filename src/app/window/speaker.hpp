#pragma once

#include <mutex>
#include <thread>

#include "scree/sound/mixer.hpp"

namespace scree {

/// Plays cues on the machine's sound device, from a thread of its own, so that a slow tick leaves no gap. The
/// device is opened at the first sound. With none it stays quiet, and one that goes is looked for every few
/// seconds.
class Speaker {
public:
    void hear(const Cues& cues, float pace);
    void set_volume(float volume);

private:
    void run(const std::stop_token& stop);

    std::mutex lock_;
    Mixer mixer_;
    std::jthread thread_;
};

}  // namespace scree
