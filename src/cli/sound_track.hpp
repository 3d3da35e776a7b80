#pragma once

#include "scree/files/disk.hpp"
#include "scree/sound/mixer.hpp"

namespace scree {

/// The sound of a run, as a WAV file, heard with the whole world in view.
class SoundTrack {
public:
    /// Throws InputError if that many ticks are more than such a file holds.
    SoundTrack(const std::string& path, std::int64_t ticks);

    void add_tick(const World& world);
    void finish() { file_.commit(); }

private:
    std::uint32_t bytes_;
    OutputFile file_;
    Mixer mixer_;
};

}  // namespace scree
