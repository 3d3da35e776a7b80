#pragma once

#include "scree/files/disk.hpp"
#include "scree/sound/mixer.hpp"

namespace scree {

/// A writer of a run's sound to a WAV file, as it is heard with the whole world in view.
class SoundTrack {
public:
    /// Throws InputError if `ticks` is longer than a WAV file can hold.
    SoundTrack(const std::string& path, std::int64_t ticks);

    void add_tick(const World& world);
    void finish() { file_.commit(); }

private:
    std::uint32_t bytes_;
    OutputFile file_;
    Mixer mixer_;
};

}  // namespace scree
