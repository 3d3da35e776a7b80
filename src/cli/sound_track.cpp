#include "cli/sound_track.hpp"

#include "scree/base/error.hpp"

namespace scree {
namespace {

constexpr int frames_per_tick = Mixer::frames_per_second / static_cast<int>(ticks_per_second);
constexpr std::uint32_t bytes_per_frame = sizeof(Mixer::Frame);

std::uint32_t bytes_for(const std::string& path, std::int64_t ticks) {
    constexpr std::int64_t six_hours = std::int64_t{6} * 3600 * 60;
    if (ticks > six_hours) throw InputError({path}, "a WAV file holds six hours at most. Run fewer ticks.");
    return static_cast<std::uint32_t>(ticks) * frames_per_tick * bytes_per_frame;
}

std::string_view view_of_bytes(const auto& array) {
    return {static_cast<const char*>(static_cast<const void*>(array.data())), sizeof array};
}

}  // namespace

SoundTrack::SoundTrack(const std::string& path, std::int64_t ticks)
    : bytes_(bytes_for(path, ticks)), file_(path) {
    const auto tag = [](const char* name) {
        return std::bit_cast<std::uint32_t>(std::array{name[0], name[1], name[2], name[3]});
    };
    constexpr std::uint32_t stereo_pcm = 2 << 16 | 1;
    constexpr std::uint32_t sixteen_bits = 16 << 16 | bytes_per_frame;
    const std::array<std::uint32_t, 11> header{tag("RIFF"),
                                               bytes_ + 36,
                                               tag("WAVE"),
                                               tag("fmt "),
                                               16,
                                               stereo_pcm,
                                               Mixer::frames_per_second,
                                               Mixer::frames_per_second * bytes_per_frame,
                                               sixteen_bits,
                                               tag("data"),
                                               bytes_};
    file_.write(view_of_bytes(header));
}

void SoundTrack::add_tick(const World& world) {
    mixer_.hear(listen_to(world, world.events, world.grid.bounds()));
    std::array<Mixer::Frame, frames_per_tick> frames;
    mixer_.render(frames);
    file_.write(view_of_bytes(frames));
}

}  // namespace scree
