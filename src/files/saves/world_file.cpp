#include "scree/files/saves/world_file.hpp"

#include "files/saves/envelope.hpp"
#include "files/saves/layout_of_worlds.hpp"
#include "scree/files/disk.hpp"
#include "scree/game/sandbox.hpp"

namespace scree {

namespace {

template <class Contents>
std::string bytes_of(const Contents& contents) {
    Writer writer;
    transfer(writer, contents);
    return std::move(writer.bytes);
}

template <class Contents>
Contents contents_of(std::string_view bytes, const std::string& file) {
    Reader reader(bytes, file);
    Contents contents;
    transfer(reader, contents);
    reader.require(reader.rest().empty(), "there is more after its end");
    return contents;
}

}  // namespace

Preview preview_of(const World& world, const std::string& title) {
    constexpr std::size_t longest_title = 256;
    return {title.substr(0, longest_title), world.grid.size(), world.tick,
            view_of(world, Preview::largest_thumbnail)};
}

Preview read_preview(const std::filesystem::path& path) {
    constexpr std::size_t preview_bytes = 128 << 10;
    return contents_of<Preview>(unseal_preview(read_start(path, preview_bytes), path.string()), path.string());
}

std::string encode(FileKind kind, const Recording& recording, const Preview& preview) {
    return seal({kind, bytes_of(preview), bytes_of(recording)});
}

std::string encode_stamp(const Clip& clip) {
    const Preview preview{.size = clip.atoms.size(), .thumbnail = view_of(clip, Preview::largest_thumbnail)};
    return seal({FileKind::Stamp, bytes_of(preview), bytes_of(clip)});
}

Recording decode(std::string_view bytes, const std::string& file) {
    const Envelope envelope = unseal(bytes, file);
    if (envelope.kind == FileKind::Stamp)
        throw InputError({file}, "this is a stamp, not a world. Drop it on the window to paste it.");
    auto recording = contents_of<Recording>(envelope.body, file);
    const auto is_long = [](const Take& take) {
        return std::ranges::count(take.steps, nullptr) > ticks_between_keyframes;
    };
    if (envelope.kind == FileKind::Save && std::ranges::any_of(recording.takes, is_long))
        Reader("", file).refuse("it is a recording in a save's form");
    return recording;
}

Clip decode_stamp(std::string_view bytes, const std::string& file) {
    const Envelope envelope = unseal(bytes, file);
    if (envelope.kind != FileKind::Stamp)
        throw InputError({file}, "this is a world, not a stamp. Open it instead.");
    return contents_of<Clip>(envelope.body, file);
}

}  // namespace scree
