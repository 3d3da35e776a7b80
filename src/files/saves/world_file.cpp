#include "scree/files/saves/world_file.hpp"

#include "files/saves/envelope.hpp"
#include "files/saves/layout.hpp"
#include "files/saves/reader.hpp"
#include "files/saves/soundness.hpp"
#include "files/saves/version1/version1.hpp"
#include "files/saves/writer.hpp"
#include "scree/base/text.hpp"
#include "scree/files/disk.hpp"

namespace scree {
namespace {

std::string written(const auto& contents) {
    Writer writer;
    transfer(writer, contents);
    return writer.finish();
}

std::string sealed(FileKind kind, const Preview& preview, const auto& contents) {
    try {
        validate(contents);
        return seal({kind, written(preview), written(contents)});
    } catch (const InvariantError& flaw) {
        throw std::runtime_error(std::string("this was not stored, since it would not open again: ") +
                                 flaw.what() + ". Rewind a little and try again, and please report it.");
    }
}

template <class Contents>
Contents contents_of(std::string_view bytes, std::uint32_t version, const std::string& file) {
    Contents contents;
    if (version == 1) {
        version1::read(bytes, file, contents);
        return contents;
    }
    Reader reader(bytes, file, version);
    transfer(reader, contents);
    reader.finish();
    return contents;
}

template <class Contents>
Contents sound_body_of(const Envelope& envelope, const std::string& file) {
    try {
        auto contents = contents_of<Contents>(envelope.body, envelope.version, file);
        validate(contents);
        return contents;
    } catch (const InvariantError& flaw) {
        refuse_as_damaged(file, flaw.what());
    }
}

}  // namespace

Preview preview_of(const World& world, const std::string& title) {
    constexpr std::size_t longest_title = 200;
    return {abridged(title, longest_title), world.grid.size(), world.tick,
            view_of(world, Preview::largest_thumbnail)};
}

Preview read_preview(const std::filesystem::path& path) {
    constexpr std::size_t preview_bytes = 128 << 10;
    const std::string file = path.string();
    const Envelope envelope = unseal_preview(read_start(path, preview_bytes), file);
    return contents_of<Preview>(envelope.preview, envelope.version, file);
}

std::string encode(FileKind kind, const Recording& recording, const Preview& preview) {
    return sealed(kind, preview, recording);
}

std::string encode_stamp(const Clip& clip) {
    return sealed(FileKind::Stamp,
                  {.size = clip.atoms.size(), .thumbnail = view_of(clip, Preview::largest_thumbnail)}, clip);
}

Recording decode(std::string_view bytes, const std::string& file) {
    const Envelope envelope = unseal(bytes, file);
    if (envelope.kind == FileKind::Stamp)
        throw InputError({file}, "this is a stamp, not a world. Drop it on the window to paste it.");
    auto recording = sound_body_of<Recording>(envelope, file);
    const auto is_long = [](const Take& take) {
        return std::ranges::count(take.steps, nullptr) > ticks_between_keyframes;
    };
    if (envelope.kind == FileKind::Save && std::ranges::any_of(recording.takes, is_long))
        refuse_as_damaged(file, "it is a recording in a save's form");
    return recording;
}

Clip decode_stamp(std::string_view bytes, const std::string& file) {
    const Envelope envelope = unseal(bytes, file);
    if (envelope.kind != FileKind::Stamp)
        throw InputError({file}, "this is a world, not a stamp. Open it instead.");
    return sound_body_of<Clip>(envelope, file);
}

}  // namespace scree
